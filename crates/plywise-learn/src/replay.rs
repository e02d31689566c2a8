//! The positions to learn from.

use plywise::{Features, Game};
use rand::Rng;

use crate::Error;

/// The most bytes that the positions may take.
const MOST_BYTES: usize = 1 << 30;

/// Positions, each as its features under one symmetry, and what it should evaluate to.
#[derive(Default)]
pub(crate) struct Samples {
    words: Vec<u64>,
    /// Who is to move, and the target from −1 to 1.
    pub(crate) labels: Vec<(u8, f32)>,
    /// What their searches took.
    pub(crate) nodes: u64,
    features: Features,
}

impl Samples {
    /// None yet, for the game that begins at `start`.
    pub(crate) fn of(start: &impl Game) -> Self {
        let mut samples = Self::default();
        samples.features.describe(start, 0);
        samples
    }

    /// Adds a position, under a random symmetry.
    pub(crate) fn push(
        &mut self,
        position: &impl Game,
        target: f32,
        rng: &mut impl Rng,
    ) -> Result<(), Error> {
        let shape = |it: &Features| (it.count(), it.words().len());
        let (before, symmetries) = (shape(&self.features), self.features.symmetries() as u32);
        let features = self.features.describe(position, rng.random_range(0..symmetries) as usize);
        if !features.is_sound() || shape(features) != before {
            return Err(Error::BadFeatures);
        }
        self.words.extend(features.words());
        self.labels.push((position.player().index() as u8, target));
        Ok(())
    }
}

/// The latest samples, in a ring.
pub(crate) struct Replay {
    samples: Samples,
    width: usize,
    capacity: usize,
    pub(crate) seen: usize,
}

impl Replay {
    pub(crate) fn new(width: usize) -> Self {
        Self {
            samples: Samples::default(),
            width,
            capacity: (MOST_BYTES / (8 * width + 8)).min(1 << 21),
            seen: 0,
        }
    }

    pub(crate) fn add(&mut self, new: &Samples) {
        let Samples { words, labels, .. } = &mut self.samples;
        for (features, &label) in new.words.chunks(self.width).zip(&new.labels) {
            if self.seen < self.capacity {
                words.extend(features);
                labels.push(label);
            } else {
                let at = self.seen % self.capacity;
                words[at * self.width..][..self.width].copy_from_slice(features);
                labels[at] = label;
            }
            self.seen += 1;
        }
    }

    /// One of the newer half, since the older were judged by a far weaker player.
    pub(crate) fn draw(&self, rng: &mut impl Rng) -> (&[u64], usize, f32) {
        let window = self.seen.div_ceil(2).min(self.capacity) as u64;
        let at = (self.seen - 1 - rng.random_range(0..window) as usize) % self.capacity;
        let (player, target) = self.samples.labels[at];
        (&self.samples.words[at * self.width..][..self.width], player.into(), target)
    }
}
