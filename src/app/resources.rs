//! What the process takes from the system, and gives back.

use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Each watch holds a connection, and container runtimes often start with a soft limit of 1,024 files.
pub fn allow_many_files() {
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
}

/// mimalloc returns memory a second after it was freed, but looks for it only when it frees a whole page,
/// which an idle process never does. A large block is a page of its own, and costs nothing untouched.
pub async fn return_freed_memory() {
    loop {
        tokio::time::sleep(Duration::from_secs(4)).await;
        drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    }
}
