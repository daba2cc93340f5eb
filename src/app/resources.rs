//! What the process takes from the system, and gives back.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::cli::WatchFlags;
use crate::registry::Registry;

const LIMIT_INTERVAL: Duration = Duration::from_secs(8);

/// Raises the limit on open files as far as it goes, and returns it. Container runtimes
/// often start with a soft limit of 1,024, and over HTTP/1.1 each watch holds a
/// connection.
pub fn allow_many_files() -> u64 {
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// mimalloc returns memory a second after it was freed, but looks for it only when it
/// frees a whole page, which an idle process never does. A large block is a page of its
/// own, and costs nothing untouched.
pub async fn return_freed_memory() {
    loop {
        tokio::time::sleep(Duration::from_secs(4)).await;
        drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    }
}

/// Keeps the budget in step with the container's limit, which a resize changes in place.
pub async fn follow_memory_limit(flags: WatchFlags, registry: Arc<Registry>) {
    let mut known = flags.memory_budget(memory_limit());
    loop {
        tokio::time::sleep(LIMIT_INTERVAL).await;
        let budget = flags.memory_budget(memory_limit());
        if std::mem::replace(&mut known, budget) != budget {
            tracing::info!(
                memory_budget = budget,
                "the container's memory limit has changed"
            );
            registry.write().await.set_budget(budget);
        }
    }
}

/// The memory limit of the container, or of whatever else holds the process in a control
/// group.
pub fn memory_limit() -> Option<usize> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    least_limit(&groups, Path::new("/sys/fs/cgroup"))
}

/// The least limit on the way from the process's own group to the root of what is
/// mounted. In a container without a cgroup namespace, that root is the container's group
/// and the path leads nowhere.
fn least_limit(groups: &str, mount: &Path) -> Option<usize> {
    // Version 1 has no word for "none", and writes a number near the largest.
    const NONE: usize = 1 << 60;
    let mut limits = Vec::new();
    for line in groups.lines() {
        let mut fields = line.splitn(3, ':').skip(1);
        let (Some(controllers), Some(group)) = (fields.next(), fields.next()) else {
            continue;
        };
        let (root, file) = match controllers {
            "" => (mount.to_path_buf(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join(controllers), "memory.limit_in_bytes")
            }
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let text =
                std::fs::read_to_string(root.join(group).join(file)).unwrap_or_default();
            limits.extend(text.trim().parse::<usize>());
        }
    }
    limits.into_iter().min().filter(|limit| *limit < NONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_found_under_either_version_of_cgroups() {
        for (groups, files, limit) in [
            ("0::/", &[("memory.max", "1000\n")][..], Some(1000)),
            ("0::/", &[("memory.max", "max\n")], None),
            (
                "0::/pod/c",
                &[("pod/c/memory.max", "max\n"), ("pod/memory.max", "2000\n")],
                Some(2000),
            ),
            (
                "5:cpu:/x\n4:memory:/kubepods/c",
                &[("memory/memory.limit_in_bytes", "3000\n")],
                Some(3000),
            ),
            (
                "4:memory:/",
                &[("memory/memory.limit_in_bytes", "9223372036854771712\n")],
                None,
            ),
        ] {
            let mount = tempfile::tempdir().unwrap();
            for (file, text) in files {
                let file = mount.path().join(file);
                std::fs::create_dir_all(file.parent().unwrap()).unwrap();
                std::fs::write(file, text).unwrap();
            }
            assert_eq!(least_limit(groups, mount.path()), limit, "{groups}");
        }
    }
}
