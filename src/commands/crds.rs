//! `crds`: the CustomResourceDefinitions that `--metric-sets` needs.

use super::{Error, print, yaml_documents};
use crate::teams;

pub fn run() -> Result<(), Error> {
    let crds = teams::crds().map_err(|why| Error::Failed(why.to_string()))?;
    print([Ok(yaml_documents(&crds)?)])
}
