//! Who may read: TLS and `--auth-filter`.

use std::path::Path;
use std::process::Command;

use crate::cluster_changes::bystander;
use crate::prelude::*;
use crate::support::exporter::fetch;
use crate::support::pki;

const GVK: &str = "--gvk=absent.example.com/v1/Cart";

/// Makes a CA and a certificate for loopback, and returns the flag for a web config with
/// `more` keys.
pub fn web_config(dir: &Path, more: &str) -> String {
    pki::authority(dir, "ca");
    pki::issue(dir, "ca", "tls", "IP:127.0.0.1");
    std::fs::write(
        dir.join("web.yaml"),
        format!(
            "tls_server_config:\n  cert_file: tls.crt\n  key_file: tls.key\n{more}\n"
        ),
    )
    .unwrap();
    format!("--tls-config={}", dir.join("web.yaml").display())
}

fn connects(dir: &Path, address: &str, options: &str) -> bool {
    let mut curl = Command::new("curl");
    curl.current_dir(dir).args([
        "-sf",
        "--noproxy",
        "*",
        &format!("https://{address}/livez"),
    ]);
    run(curl.args(options.split(' ')), "").code == 0
}

#[test]
fn both_ports_speak_tls_and_take_up_a_renewed_certificate() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let exporter = Exporter::start(
        shared(),
        &[
            GVK,
            &web_config(dir, "  min_version: TLS13\nhttp_server_config: {http2: false}"),
        ],
    );
    for address in [&exporter.address, &exporter.telemetry_address] {
        assert!(
            connects(dir, address, "--cacert ca.crt")
                && !connects(dir, address, "--cacert ca.crt --tls-max 1.2")
        );
        assert!(
            fetch(&shared().agent, "GET", &format!("http://{address}/metrics"), &[])
                .is_err()
        );
    }
    std::fs::write(dir.join("tls.key"), "half written").unwrap();
    until("the bad key is seen", || {
        assert!(connects(dir, &exporter.address, "--cacert ca.crt"));
        !exporter.logged("keeping the last good TLS config").is_empty()
    });
    pki::authority(dir, "renewed");
    pki::issue(dir, "renewed", "tls", "IP:127.0.0.1");
    until("the new certificate is served", || {
        connects(dir, &exporter.address, "--cacert renewed.crt")
    });
}

#[test]
fn client_certificates_are_checked_as_the_config_says() {
    for (kind, without) in
        [("RequireAndVerifyClientCert", false), ("VerifyClientCertIfGiven", true)]
    {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        let flag = web_config(
            dir,
            &format!("  client_ca_file: ca.crt\n  client_auth_type: {kind}"),
        );
        pki::issue(dir, "ca", "client", "DNS:prometheus");
        pki::authority(dir, "stranger");
        let exporter = Exporter::start(shared(), &[GVK, &flag]);
        let outcomes = [
            "",
            " --cert client.crt --key client.key",
            " --cert stranger.crt --key stranger.key",
        ]
        .map(|certificate| {
            connects(dir, &exporter.address, &format!("--cacert ca.crt{certificate}"))
        });
        assert_eq!(outcomes, [without, true, false], "{kind}");
    }
}

#[test]
fn a_security_setting_that_is_not_implemented_is_refused() {
    for (more, message) in [
        ("basic_auth_users: {a: b}", "`basic_auth_users` is not implemented"),
        (
            "  cipher_suites: [TLS_AES_128_GCM_SHA256]",
            "`cipher_suites` is not implemented",
        ),
        ("  client_allowed_sans: [a]", "`client_allowed_sans` is not implemented"),
        (
            "  client_auth_type: RequireAnyClientCert",
            "RequireAnyClientCert is not implemented",
        ),
        ("  client_ca_file: ca.crt", "no `client_auth_type`"),
        (
            "  client_auth_type: RequireAndVerifyClientCert",
            "`client_ca_file` must hold a PEM certificate",
        ),
        ("  max_version: TLS11", "neither TLS12 nor TLS13"),
        ("  min_versoin: TLS13", "min_versoin"),
    ] {
        let dir = tempfile::tempdir().unwrap();
        let ran = cli(&[GVK, &web_config(dir.path(), more)], "");
        assert!(ran.code == 2 && ran.err.contains(message), "{more}: {ran:?}");
    }
}

fn status(exporter: &Exporter, token: &str) -> u16 {
    exporter
        .request("GET", "/metrics", &[("authorization", &format!("Bearer {token}"))])
        .status
}

#[test]
fn only_a_token_that_may_get_metrics_gets_past_the_filter() {
    let (plane, ns) = (shared(), "filter");
    let kind = bystander(plane, ns);
    plane
        .kubectl(
            &[
                "create",
                "clusterrole",
                "filter",
                "--verb=get",
                "--non-resource-url=/metrics",
            ],
            "",
        )
        .ok();
    plane
        .kubectl(
            &[
                "create",
                "clusterrolebinding",
                "filter",
                "--clusterrole=filter",
                "--serviceaccount=filter:scraper",
            ],
            "",
        )
        .ok();
    let flags = [&*kind.gvk(), "--auth-filter", "--log-level=trace"];
    let exporter = Exporter::spawn(&mut server(
        &crate::generators::account(plane, ns, &flags),
        &flags,
    ));
    let (good, powerless) = (plane.token_of(ns, "scraper"), plane.token_of(ns, "other"));
    until("the scraper is let in", || status(&exporter, &good) == 200);
    assert_eq!(
        ["nonsense", &powerless].map(|token| status(&exporter, token)),
        [401, 403]
    );
    for address in [&exporter.address, &exporter.telemetry_address] {
        let statuses =
            ["/metrics", "/", "/status.json", "/other", "/healthz", "/livez", "/readyz"]
                .map(|path| {
                    fetch(&plane.agent, "GET", &format!("http://{address}{path}"), &[])
                        .unwrap()
                        .status
                });
        assert_eq!(statuses, [401, 401, 401, 401, 200, 200, 200]);
    }
    assert!(
        [&good, &powerless, "nonsense"]
            .iter()
            .all(|token| exporter.logged(token).is_empty())
    );
}

#[test]
fn bad_tokens_do_not_flood_the_api_server_and_its_failure_lets_no_one_in() {
    let plane = shared();
    let proxy = Proxy::start(plane);
    let exporter =
        Exporter::spawn(&mut server(&proxy.kubeconfig, &[GVK, "--auth-filter"]));
    proxy.always("reviews", Fault::Status(500, None));
    until("it is ready", || exporter.get("/readyz").status == 200);
    assert_eq!(status(&exporter, &plane.token), 503);
    proxy.heal();
    assert_eq!(status(&exporter, &plane.token), 200);
    let statuses: Vec<_> =
        (0..500).map(|n| status(&exporter, &format!("bad-{n}"))).collect();
    assert!(
        statuses.contains(&429)
            && statuses.iter().all(|status| [401, 429].contains(status))
    );
    assert_eq!(status(&exporter, &plane.token), 200);
    let reviews = proxy.requests("tokenreviews");
    assert!(reviews.len() as f64 <= 22.0 + 5.0 * reviews[0].elapsed().as_secs_f64());
}
