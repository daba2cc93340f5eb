//! Throw-away certificates, from openssl.

use std::path::Path;
use std::process::Command;

fn request(dir: &Path, name: &str, more: &[&str]) {
    let common = format!(
        "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={name} -keyout {name}.key -out {name}.crt"
    );
    super::run(
        Command::new("openssl").current_dir(dir).args(common.split(' ')).args(more),
        "",
    )
    .ok();
}

/// Writes `NAME.crt` and `NAME.key`.
pub fn authority(dir: &Path, name: &str) {
    request(dir, name, &[]);
}

/// Writes `NAME.crt` and `NAME.key`, for a subject such as `IP:127.0.0.1`.
pub fn issue(dir: &Path, authority: &str, name: &str, subject: &str) {
    let (crt, key, names) = (
        format!("{authority}.crt"),
        format!("{authority}.key"),
        format!("subjectAltName={subject}"),
    );
    request(
        dir,
        name,
        &[
            "-CA",
            &crt,
            "-CAkey",
            &key,
            "-addext",
            &names,
            "-addext",
            "basicConstraints=CA:FALSE",
        ],
    );
}
