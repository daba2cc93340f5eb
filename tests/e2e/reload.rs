//! The config changes under a running exporter.

use std::os::unix::fs::symlink;
use std::path::Path;

use crate::cluster_changes::{bystander, calm};
use crate::configs::{config, sized};
use crate::prelude::*;

/// Replaces `config.yaml` as the kubelet does for a ConfigMap.
fn mount(folder: &Path, text: &str) {
    let data = tempfile::Builder::new().prefix("..").tempdir_in(folder).unwrap().keep();
    std::fs::write(data.join("config.yaml"), text).unwrap();
    symlink(&data, folder.join("..data_tmp")).unwrap();
    std::fs::rename(folder.join("..data_tmp"), folder.join("..data")).unwrap();
    let _ = symlink("..data/config.yaml", folder.join("config.yaml"));
}

#[test]
fn a_changed_kind_serves_its_old_series_until_its_new_ones_are_whole() {
    let (plane, ns) = (shared(), "reload");
    let [further] = plane.namespaces(["reload-further"]);
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    [ns, further].iter().for_each(|namespace| {
        drop(carts.create(namespace, "cart", json!({"spec": {"size": 1}})))
    });
    let unchanged = format!("{{{}, standardMetrics: true}}", other.entry());
    let with = |prefix| {
        config(&[
            &unchanged,
            &sized(&carts, prefix, "namespaces: [reload, reload-further]"),
        ])
    };
    let (folder, proxy) = (tempfile::tempdir().unwrap(), Proxy::start(plane));
    mount(folder.path(), &with("old"));
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &["-c", folder.path().to_str().unwrap()],
    ));
    exporter.until(|m| m.count("old_size") == 2);
    let whole = |m: &Metrics| {
        calm(m) && [(2, 0), (0, 2)].contains(&(m.count("old_size"), m.count("new_size")))
    };
    exporter.throughout(whole, || {
        proxy.always("reload-further/carts", Fault::Hold);
        mount(folder.path(), &with("new"));
        until("the first namespace is listed again", || exporter.lists(&carts) == 3.0);
        assert_eq!(exporter.scrape().count("old_size"), 2);
        proxy.rule({
            let mut first = Some(Fault::Status(404, None));
            move |uri| {
                uri.contains("reload-further/carts")
                    .then(|| first.take().unwrap_or(Fault::Status(500, None)))
            }
        });
        exporter.until_own("errors_total reason=server_error", |count| count > 0.0);
        exporter.until(|m| {
            m.states("customresource_kind=Cart") == ["stale", "stale"]
                && m.count("old_size") == 2
        });
        proxy.heal();
        exporter.until(|m| m.count("new_size") == 2 && m.states("") == ["live"; 3]);

        mount(folder.path(), &with("not-a-prefix"));
        exporter.until_own("config_last_reload_successful", |good| good == 0.0);
        assert!(
            exporter
                .until_logged("keeping the last good config")
                .contains("config.yaml:1:")
        );
        assert!(exporter.get("/").body.contains("The changed config does not load."));
        carts.patch(ns, "cart", json!({"spec": {"size": 5}}));
        exporter.until(|m| m.sum("new_size") == Some(6.0));
        mount(folder.path(), &format!("# the same again\n{}", with("new")));
        exporter.until_own("config_last_reload_successful", |good| good == 1.0);
    });
    mount(folder.path(), &config(&[&unchanged]));
    exporter.until(|m| m.count("new_size") == 0 && m.states("") == ["live"]);
    assert_eq!(
        (exporter.lists(&other), proxy.requests("/reload/carts?resourceVersion=").len()),
        (1.0, 2)
    );
}

#[test]
fn a_missing_file_is_waited_for_and_its_namespaces_follow_it() {
    let (plane, ns) = (shared(), "awaited");
    let [further] = plane.namespaces(["awaited-further"]);
    let kind = bystander(plane, ns);
    kind.add(further, "further");
    let file = plane.dir.join("awaited.yaml");
    let write = |list| {
        std::fs::write(
            &file,
            format!("spec: {{namespaces: {list}, resources: [{{{}, standardMetrics: true}}]}}", kind.entry()),
        )
        .unwrap()
    };
    let exporter = Exporter::start(
        plane,
        &[
            "-c",
            file.to_str().unwrap(),
            "--continue-without-custom-resource-state-config-file",
        ],
    );
    until("it says what it waits for", || {
        exporter.try_scrape().unwrap_err().contains("waiting for the config file")
    });
    write("[awaited]");
    assert_eq!(exporter.scrape().names(), ["calm"]);
    exporter.throughout(
        |m| m.names().contains(&"calm".into()),
        || {
            write("[awaited, awaited-further]");
            exporter.until(|m| m.count(INFO) == 2);
            assert_eq!(exporter.lists(&kind), 2.0);
            write("['']");
            exporter.until(|m| m.states("") == ["live"] && m.count(INFO) == 2);
            write("[awaited]");
            exporter.until(|m| m.names() == ["calm"]);

            let reloads = exporter.logged("reloaded").len();
            exporter.signal(rustix::process::Signal::HUP);
            until("SIGHUP reloads", || exporter.logged("reloaded").len() > reloads);
            std::fs::remove_file(&file).unwrap();
            exporter.until_own("config_last_reload_successful", |good| good == 0.0);
        },
    );
}

#[test]
fn the_first_entry_wins_after_a_reload_too_and_an_emptied_config_is_not_taken() {
    let (plane, ns) = (shared(), "emptied");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    carts.create(ns, "cart", json!({"spec": {"size": 1, "other": 2}}));
    let folder = tempfile::tempdir().unwrap();
    let second = sized(&carts, "cart", "").replace("[spec, size]", "[spec, other]");
    let first =
        |label: &str| sized(&carts, "cart", &format!("labelSelector: '!{label}'"));
    mount(folder.path(), &config(&[&first("a"), &second]));
    let exporter =
        Exporter::start(plane, &[&other.gvk(), "-c", folder.path().to_str().unwrap()]);
    let served = |m: &Metrics| m.sum("cart_size") == Some(1.0);
    until("both entries have the cart", || exporter.own("repeated_series") == 1.0);
    exporter.throughout(served, || {
        mount(folder.path(), &config(&[&first("b"), &second]));
        until("the new watch is served", || {
            exporter.get("/status.json").body.contains("!b")
        });
        mount(folder.path(), "\n");
        exporter.until_logged("its files are gone or empty");
        assert_eq!(exporter.own("config_last_reload_successful"), 0.0);
        assert!(served(&exporter.scrape()));
    });
}
