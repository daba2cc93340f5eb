//! The workload in a real API server.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::kind::Kind;
use crate::support::plane::Plane;
use crate::workload::{self, name, namespace};

pub struct Cluster<'a> {
    pub plane: &'a Plane,
    pub kind: Kind<'a>,
    pub objects: usize,
    /// Gives every change a value of its own.
    changes: AtomicUsize,
}

pub fn in_parallel(numbers: std::ops::Range<usize>, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(numbers.start);
    let take = || {
        Some(next.fetch_add(1, Ordering::SeqCst)).filter(|number| *number < numbers.end)
    };
    std::thread::scope(|scope| {
        (0..3).for_each(|_| _ = scope.spawn(|| std::iter::from_fn(take).for_each(&work)))
    });
}

impl<'a> Cluster<'a> {
    pub fn new(plane: &'a Plane) -> Self {
        (0..workload::NAMESPACES)
            .for_each(|number| _ = plane.namespaces([&namespace(number)]));
        Self {
            plane,
            kind: Kind::new(plane, "bench", "Database"),
            objects: 0,
            changes: AtomicUsize::new(1000),
        }
    }

    pub fn grow(&mut self, objects: usize) {
        eprintln!("loading {objects} objects");
        in_parallel(self.objects..objects, |number| self.create(number));
        self.objects = objects;
        self.kind.await_cache(&namespace(objects - 1), &name(objects - 1));
    }

    pub fn create(&self, number: usize) {
        self.kind.create(&namespace(number), &name(number), workload::database(number));
    }

    pub fn delete(&self, number: usize) {
        self.kind.delete(&namespace(number), &name(number));
    }

    /// Up to 100 different objects, spread over the table, and others each time.
    pub fn hundred(&self) -> Vec<usize> {
        fastrand::Rng::with_seed(self.changes.fetch_add(1, Ordering::SeqCst) as u64)
            .choose_multiple(0..self.objects, 100)
    }

    /// Changes one series of an object, and returns how its line ends now.
    pub fn change(&self, number: usize) -> String {
        let value = self.changes.fetch_add(1, Ordering::SeqCst);
        self.kind.patch(
            &namespace(number),
            &name(number),
            json!({"status": {"observedGeneration": value}}),
        );
        format!(
            "name=\"{}\",namespace=\"{}\"}} {value}\n",
            name(number),
            namespace(number)
        )
    }

    pub fn kubeconfig(&self) -> std::path::PathBuf {
        self.plane.dir.join("kubeconfig")
    }

    pub fn api_server(&self) -> u32 {
        std::fs::read_to_string(self.plane.dir.join("apiserver.pid"))
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    }
}
