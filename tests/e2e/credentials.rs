//! Whatever kubectl accepts: kubeconfigs, tokens, certificates and proxies, and their
//! renewal.

use std::path::Path;
use std::process::Command;

use rustix::process::Signal;

use crate::cluster_changes::{bystander, calm};
use crate::prelude::*;
use crate::support::exporter::binary;
use crate::support::relay::Relay;
use crate::support::{Ran, pki};

fn health(
    kind: &Kind,
    kubeconfig: impl AsRef<std::ffi::OsStr>,
    env: &[(&str, &str)],
) -> Ran {
    let mut command = binary();
    command
        .args(["health", "--all", &kind.gvk()])
        .env("KUBECONFIG", kubeconfig)
        .envs(env.iter().copied());
    run(&mut command, "")
}

fn openssl(dir: &Path, arguments: &str) -> String {
    run(Command::new("openssl").current_dir(dir).args(arguments.split(' ')), "").ok()
}

/// A user with an administrator's certificate in X.509 version 1, signed with this key of
/// the API server's client CA, or of a stranger.
fn certified_user(plane: &Plane, dir: &Path, is_trusted: bool) -> Value {
    pki::authority(dir, "stranger");
    let trusted = format!(
        "-CA {0}/client-ca.crt -CAkey {0}/service-account.key",
        plane.dir.display()
    );
    let signer =
        if is_trusted { &trusted } else { "-CA stranger.crt -CAkey stranger.key" };
    openssl(
        dir,
        "req -new -newkey rsa:2048 -nodes -subj /CN=a/O=system:masters -keyout a.key -out a.csr",
    );
    let sign = format!("x509 -req -in a.csr -set_serial 1 -days 2 -out a.crt {signer}");
    openssl(dir, &sign);
    if !openssl(dir, "x509 -in a.crt -noout -text").contains("Version: 1") {
        // From OpenSSL 3.2 on, only this gives version 1.
        openssl(
            dir,
            &format!("req -x509v1 -in a.csr -set_serial 1 -days 2 -out a.crt {signer}"),
        );
    }
    json!({"client-certificate": dir.join("a.crt"), "client-key-data": openssl(dir, "base64 -in a.key")})
}

#[test]
fn kubeconfigs_that_kubectl_accepts_work() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    let kind = bystander(plane, "kubeconfigs");
    let token = format!("{}\n", plane.token);
    for user in [
        json!({"token": token}),
        json!({"tokenFile": plane.file(&token)}),
        json!({"token": "expired", "tokenFile": plane.file(&token.replace('\n', "\r\n"))}),
        json!({"token": token, "tokenFile": "/nonexistent"}),
        json!({"auth-provider": {"name": "oidc", "config": {"id-token": token}}}),
        certified_user(plane, dir.path(), true),
    ] {
        let files = format!(
            "/nonexistent:{}:/nonexistent/too",
            plane.kubeconfig(&plane.server, &user).display()
        );
        assert!(health(&kind, files, &[]).ok().contains("calm"), "{user}");
    }
}

#[test]
fn credentials_that_cannot_work_are_refused_with_the_cause_and_without_the_secret() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    let kind = Kind::named(plane, "unusable", "Cart");
    pki::authority(dir.path(), "a");
    pki::authority(dir.path(), "b");
    let file = |name: &str| dir.path().join(name);
    let answer = json!({"status": {"token": "se\ncret"}}).to_string();
    let plugin = json!({"command": "/bin/cat", "args": [plane.file(&answer)], "interactiveMode": "Never"});
    for (user, cause) in [
        (json!({"token": "se\ncret"}), "write it on one line"),
        (json!({"tokenFile": plane.file("\n")}), "is empty"),
        (json!({"tokenFile": "/nonexistent"}), "/nonexistent cannot be read"),
        (json!({"exec": plugin}), "its token must be one line"),
        (json!({"client-certificate": file("a.crt")}), "give both"),
        (
            json!({"client-certificate": file("a.crt"), "client-key": file("b.key")}),
            "is not the key of",
        ),
    ] {
        let ran = health(&kind, plane.kubeconfig(&plane.server, &user), &[]);
        assert_eq!(ran.code, 2, "{}", ran.err);
        assert!(ran.err.contains(cause) && !ran.err.contains("cret"), "{}", ran.err);
    }
}

#[test]
fn the_proxy_of_the_environment_is_used_as_kubectl_uses_it() {
    let plane = shared();
    let (kind, relay) = (bystander(plane, "proxy-variables"), Relay::start(plane));
    let env =
        [("HTTPS_PROXY", relay.address.as_str()), ("NO_PROXY", ",10.0.0.0/8, .svc,")];
    health(&kind, plane.dir.join("kubeconfig"), &env).ok();
    assert_eq!(relay.tunnels(), [""; 0], "loopback needs no proxy");

    // Only the proxy knows this name.
    let direct = std::fs::read_to_string(plane.dir.join("kubeconfig")).unwrap();
    let named = direct
        .replace(&plane.server, "https://api.invalid\n      tls-server-name: 127.0.0.1");
    assert!(health(&kind, plane.file(&named), &env).ok().contains("calm"));
    assert!(
        relay.tunnels()[0].starts_with("CONNECT api.invalid:443"),
        "{:?}",
        relay.tunnels()
    );

    let before = relay.tunnels().len();
    health(&kind, &relay.kubeconfig, &[("NO_PROXY", "*")]).ok();
    assert!(relay.tunnels().len() > before, "proxy-url holds whatever NO_PROXY says");
}

#[test]
fn a_refused_certificate_is_read_again_but_never_for_another_cluster() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    let kind = bystander(plane, "renewed");
    let refused = certified_user(plane, dir.path(), false);
    let kubeconfig = plane.kubeconfig(&plane.server, &refused);
    let exporter = Exporter::spawn(&mut server(&kubeconfig, &[&kind.gvk()]));
    exporter.until_logged("401");

    let elsewhere = plane.server.replace("127.0.0.1", "localhost");
    std::fs::rename(
        plane.kubeconfig(&elsewhere, &json!({"token": plane.token})),
        &kubeconfig,
    )
    .unwrap();
    exporter.until_logged("the kubeconfig now names another server");
    assert!(exporter.try_scrape().is_err());

    let renewed = certified_user(plane, dir.path(), true);
    std::fs::rename(plane.kubeconfig(&plane.server, &renewed), &kubeconfig).unwrap();
    exporter.until(calm);
}

#[test]
fn tls_files_that_cannot_be_served_are_refused_with_the_remedy() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    openssl(
        dir.path(),
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-521 -subj /CN=a -keyout k -out c",
    );
    for (text, remedy) in [
        ("", "leave out --tls-config"),
        ("# later\n", "leave out --tls-config"),
        ("tls_server_config: {cert_file: c, key_file: k}", "P-256, P-384 or Ed25519"),
    ] {
        let file = dir.path().join("web.yaml");
        std::fs::write(&file, text).unwrap();
        let flags = ["--gvk=a.example.com/B", "--tls-config", file.to_str().unwrap()];
        let ran = run(&mut server(&plane.dir.join("kubeconfig"), &flags), "");
        assert!(ran.code == 2 && ran.err.contains(remedy), "{}", ran.err);
    }
}

#[test]
fn the_probe_follows_the_port_and_tls_and_fails_without_an_exporter() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    pki::authority(dir.path(), "a");
    let web = dir.path().join("web.yaml");
    std::fs::write(&web, "tls_server_config: {cert_file: a.crt, key_file: a.key}")
        .unwrap();
    // An address of its own, on which any port is free.
    let host = format!("--host=127.77.{}.{}", fastrand::u8(..), fastrand::u8(1..255));
    for tls in ["", web.to_str().unwrap()] {
        let flags = ["--gvk=a.example.com/B", &host, "--port=9111", "--tls-config", tls];
        let mut exporter = Exporter::start(plane, &flags);
        let pid = exporter.process.0.id().to_string();
        cli(&["probe", "--pid", &pid], "").ok();
        assert_eq!(exporter.logged("TLS"), [""; 0]);
        exporter.signal(Signal::TERM);
        exporter.process.0.wait().unwrap();
        assert_eq!(cli(&["probe", "--pid", &pid], "").code, 1);
    }
}

/// A user whose credential plugin is this shell script, with a secret in its environment.
fn plugin(plane: &Plane, script: &str) -> Value {
    let env = json!([{"name": "KEY", "value": "secret-of-env"}]);
    json!({"exec": {"command": "/bin/sh", "args": [plane.file(script), "secret-argument"],
        "env": env, "interactiveMode": "Never"}})
}

#[test]
fn a_plugin_that_fails_is_named_and_nothing_that_it_printed_is_shown() {
    let plane = shared();
    let kind = Kind::named(plane, "plugin", "Cart");
    let key = r#"{"status": {"clientCertificateData": "c", "clientKeyData": "-----BEGIN secret"}}"#;
    for (script, cause) in [
        (
            "echo secret; echo secret >&2; exit 3",
            "\"/bin/sh\" failed with exit status: 3",
        ),
        (r#"echo '{"status": "secret"}'"#, "\"/bin/sh\" printed no valid ExecCredential"),
        ("echo 'secret: [unclosed'", "printed no valid ExecCredential"),
        (
            r#"echo '{"status": {"token": "t", "expirationTimestamp": "secret"}}'"#,
            "no valid",
        ),
        (&format!("echo '{key}'"), "the credential plugin's is not PEM"),
    ] {
        let ran =
            health(&kind, plane.kubeconfig(&plane.server, &plugin(plane, script)), &[]);
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
        assert!(!ran.err.contains("secret"), "{}", ran.err);
    }
}

#[test]
fn a_plugin_that_fails_later_leaks_neither_to_the_log_nor_to_the_status_page() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    let (kind, broken) = (bystander(plane, "plugin-later"), dir.path().join("broken"));
    // The token has always expired, so the plugin runs for every request.
    let answer = json!({"status": {"token": plane.token, "expirationTimestamp": "2000-01-01T00:00:00Z"}});
    let script = format!("echo '{answer}'; test ! -e {}", broken.display());
    let kubeconfig = plane.kubeconfig(&plane.server, &plugin(plane, &script));
    let exporter =
        Exporter::spawn(&mut server(&kubeconfig, &[&kind.gvk(), "--api-timeout=3s"]));
    exporter.until(calm);
    std::fs::write(broken, "").unwrap();
    let cause = "failed with exit status: 1";
    exporter.until_logged(cause);
    until("the page has the cause", || exporter.get("/").body.contains(cause));
    let shown = exporter.logged("").concat() + &exporter.get("/status.json").body;
    assert!(!shown.contains(&plane.token) && !shown.contains("secret"), "{shown}");
}

#[test]
fn a_broken_kubeconfig_or_url_is_not_quoted() {
    let plane = shared();
    let kind = Kind::named(plane, "unquoted", "Cart");
    let users = "users:\n- name: a\n  user:\n    exec: {interactiveMode: secret}\n";
    let ran = health(&kind, plane.file(users), &[]);
    assert!(ran.err.contains("line 4") && !ran.err.contains("secret"), "{}", ran.err);
    let ran = cli(&["health", "--apiserver", "me:secret@host/"], "");
    assert!(
        ran.err.contains("write a URL") && !ran.err.contains("secret"),
        "{}",
        ran.err
    );
}

#[test]
fn a_rotated_ca_file_is_read_again() {
    let (plane, dir) = (shared(), tempfile::tempdir().unwrap());
    let kind = bystander(plane, "rotated-ca");
    pki::authority(dir.path(), "old");
    let (ours, theirs) = (dir.path().join("old.crt"), plane.dir.join("ca.crt"));
    let kubeconfig = std::fs::read_to_string(
        plane.kubeconfig(&plane.server, &json!({"token": plane.token})),
    )
    .unwrap();
    let kubeconfig =
        plane.file(&kubeconfig.replace(theirs.to_str().unwrap(), ours.to_str().unwrap()));
    let exporter = Exporter::spawn(&mut server(&kubeconfig, &[&kind.gvk()]));
    exporter.until_logged("certificate");
    std::fs::copy(theirs, ours).unwrap();
    exporter.until(calm);
}

/// Serves SOCKS5 on loopback, and connects every client to the plane. Sends on the login and
/// the host that each asks for.
fn socks_proxy(plane: &Plane) -> (u16, std::sync::mpsc::Receiver<String>) {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};
    let (listener, (tell, told)) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), std::sync::mpsc::channel());
    let (port, server) =
        (listener.local_addr().unwrap().port(), plane.server.replace("https://", ""));
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let take = |count: u8| {
                let mut bytes = vec![0; count.into()];
                (&client).read_exact(&mut bytes).unwrap();
                bytes
            };
            let text = || String::from_utf8(take(take(1)[0])).unwrap();
            let has_login = take(take(2)[1]).contains(&2);
            (&client).write_all(&[5, if has_login { 2 } else { 0 }]).unwrap();
            let login = has_login
                .then(|| (take(1), text(), text(), (&client).write_all(&[1, 0])));
            let host = if take(4)[3] == 3 { text() } else { format!("{:?}", take(4)) };
            take(2);
            (&client).write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
            let _ = tell.send(
                login.map_or(String::new(), |it| format!("{}:{}@", it.1, it.2)) + &host,
            );
            let server = TcpStream::connect(&server).unwrap();
            for (mut from, mut to) in [
                (client.try_clone().unwrap(), server.try_clone().unwrap()),
                (server, client),
            ] {
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            }
        }
    });
    (port, told)
}

#[test]
fn a_socks_proxy_gets_its_login_and_resolves_the_server() {
    let plane = shared();
    let kind = bystander(plane, "socks");
    for (login, host, asked) in [
        ("", "127.0.0.1", "[127, 0, 0, 1]"),
        ("me:p%40ss@", "api.invalid", "me:p@ss@api.invalid"),
    ] {
        let (port, told) = socks_proxy(plane);
        let direct = plane.kubeconfig(
            &plane.server.replace("127.0.0.1", host),
            &json!({"token": plane.token}),
        );
        let mut config = yaml(&std::fs::read_to_string(direct).unwrap());
        config["clusters"][0]["cluster"]["proxy-url"] =
            format!("socks5://{login}127.0.0.1:{port}").into();
        config["clusters"][0]["cluster"]["tls-server-name"] = "127.0.0.1".into();
        assert!(
            health(&kind, plane.file(&config.to_string()), &[]).ok().contains("calm")
        );
        assert_eq!(told.try_recv().unwrap(), asked);
    }
}
