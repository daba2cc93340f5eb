//! `crds`: the CustomResourceDefinitions that `--metric-sets` needs.

use super::{Error, print};
use crate::tenants;

pub fn run() -> Result<(), Error> {
    print([Ok(tenants::crds().map_err(Error::Failed)?)])
}
