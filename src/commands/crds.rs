//! `crds`: the CustomResourceDefinitions that `--metric-sets` needs.

use super::{Error, print};
use crate::teams;

pub fn run() -> Result<(), Error> {
    print([Ok(teams::crds().map_err(Error::Failed)?)])
}
