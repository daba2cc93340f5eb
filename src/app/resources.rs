//! What the process takes from the system, and gives back.

use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Raises the limit on open files as far as it goes, and returns it. Container runtimes often start
/// with a soft limit of 1,024, and over HTTP/1.1 each watch holds a connection.
pub fn allow_many_files() -> u64 {
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// mimalloc returns memory a second after it was freed, but looks for it only when it frees a whole page,
/// which an idle process never does. A large block is a page of its own, and costs nothing untouched.
pub async fn return_freed_memory() {
    loop {
        tokio::time::sleep(Duration::from_secs(4)).await;
        drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    }
}
