//! `probe`: whether the exporter in this container still answers.
//!
//! An `httpGet` probe must repeat the port and the scheme, and kills a healthy exporter
//! when either changes. This one reads them from the exporter's own command line.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use super::Error;

const PATIENCE: Duration = Duration::from_secs(30);

/// The command lines of the processes in this container that run this program, oldest
/// first. With `only`, that process's alone.
pub fn command_lines(only: Option<u32>) -> Vec<Vec<OsString>> {
    // A pod's containers may share their processes, but each has its own mounts.
    let identity = |process: &str| {
        ["exe", "ns/mnt"]
            .map(|link| fs::read_link(format!("/proc/{process}/{link}")).ok())
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut processes: Vec<u32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    processes.retain(|process| only.is_none_or(|only| only == *process));
    processes.retain(|process| identity(&process.to_string()) == identity("self"));
    processes.sort_unstable();
    processes.into_iter().filter_map(command_line).collect()
}

fn command_line(process: u32) -> Option<Vec<OsString>> {
    let bytes = fs::read(format!("/proc/{process}/cmdline")).ok()?;
    let words = bytes.strip_suffix(b"\0")?.split(|byte| *byte == 0);
    Some(words.map(|word| OsStr::from_bytes(word).into()).collect())
}

/// Succeeds if the port answers or hangs up, as it does to plain text where it speaks
/// TLS. Both take a process that runs: for one that is stuck, the kernel accepts the
/// connection and then stays silent.
pub fn run(host: &str, port: u16) -> Result<(), Error> {
    let failed = |why| {
        Error::Failed(format!("the exporter does not answer on port {port}: {why}"))
    };
    let connected = match host.trim_matches(['[', ']']) {
        "" | "::" | "0.0.0.0" => TcpStream::connect((Ipv4Addr::LOCALHOST, port)),
        host => TcpStream::connect((host, port)),
    };
    let mut socket = connected.map_err(failed)?;
    socket.set_read_timeout(Some(PATIENCE)).map_err(failed)?;
    let asked = socket.write_all(
        b"GET /livez HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
    );
    match asked.and_then(|()| socket.read(&mut [0; 512])) {
        Err(why) if why.kind() != ErrorKind::ConnectionReset => Err(failed(why)),
        _ => Ok(()),
    }
}
