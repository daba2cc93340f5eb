//! `presets`: the built-in configs, listed, or one of them to copy and change.

use super::{Error, print};
use crate::config::Preset;

pub fn run(preset: Option<Preset>) -> Result<(), Error> {
    if let Some(preset) = preset {
        return print([Ok(preset.text())]);
    }
    let width = Preset::all().map(|preset| preset.name().len()).max().unwrap_or_default();
    print(
        Preset::all().map(|preset| {
            Ok(format!("{:width$}  {}\n", preset.name(), preset.summary()))
        }),
    )
}
