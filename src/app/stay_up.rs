//! `--stay-up`: waits for a file that the start needs to be mended, and says meanwhile
//! what is wrong.

use std::time::Duration;

use crate::commands::Error;
use crate::status::Status;

const INTERVAL: Duration = Duration::from_secs(2);

/// The first success, of `first` and then of `again`. Each new error goes to the log, and
/// is the reason that the 503 and the status page give.
pub async fn until_mended<T>(
    status: &Status,
    first: Result<T, Error>,
    again: impl AsyncFn() -> Result<T, Error>,
) -> T {
    let mut attempt = first;
    loop {
        let why = match attempt {
            Ok(value) => {
                status.notes().obstacle = None;
                return value;
            }
            Err(error) => format!("cannot start until this is mended: {error}"),
        };
        if status.notes().obstacle.replace(why.clone()).as_ref() != Some(&why) {
            tracing::error!("{why}");
        }
        tokio::time::sleep(INTERVAL).await;
        attempt = again().await;
    }
}
