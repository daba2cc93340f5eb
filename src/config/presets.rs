//! Configs for widely used projects, built into the binary. Each is a file in the format
//! that users write, whose first line says what it is for.

use std::str::FromStr;

use super::hints;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Preset(usize);

#[derive(Debug, thiserror::Error)]
pub enum PresetError {
    #[error("there is no such preset; did you mean {0}?")]
    Misspelled(&'static str),
    #[error("there is no such preset; `cr-state-metrics presets` lists them")]
    Unknown,
}

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("presets/", $name, ".yaml")))),*]
    };
}

static FILES: [(&str, &str); 13] = files![
    "argo-cd",
    "argo-rollouts",
    "cert-manager",
    "cloudnative-pg",
    "cluster-api",
    "crossplane",
    "external-secrets",
    "flux",
    "gateway-api",
    "karpenter",
    "keda",
    "velero",
    "vpa",
];

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        FILES[self.0].0
    }

    pub fn text(self) -> &'static str {
        FILES[self.0].1
    }

    pub fn summary(self) -> &'static str {
        self.text().lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

/// In any letter case, and with or without its dashes.
impl FromStr for Preset {
    type Err = PresetError;

    fn from_str(word: &str) -> Result<Self, PresetError> {
        let plain = |name: &str| name.to_lowercase().replace('-', "");
        Self::all().find(|preset| plain(preset.name()) == plain(word)).ok_or_else(|| {
            hints::nearest(word, Self::all().map(Self::name))
                .map_or(PresetError::Unknown, PresetError::Misspelled)
        })
    }
}
