//! The network in floating point, and its fitting by Adam.

use plywise::cpu::{Cpu, Instructions, Task};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::network::{HEAD_UNIT, HIDDEN, Network, Row, UNIT};
use crate::replay::Replay;

const BATCH: usize = 256;
/// The most that a weight may be, so that the integer network cannot overflow.
const MOST: f32 = 1.98;
/// The rows after those of the features: the bias, the two heads, and their offsets.
const EXTRA_ROWS: usize = 4;

type Line = [f32; HIDDEN];

pub(crate) struct Model {
    weights: Vec<Line>,
    gradients: Vec<Line>,
    /// Adam's running means of each gradient and of its square.
    moments: Vec<(Line, Line)>,
    steps: i32,
    scale: f32,
    /// The output whose target is tanh(1).
    pub(crate) range: f32,
    rng: Xoshiro256PlusPlus,
}

impl Model {
    pub(crate) fn random(words: usize, scale: f32, mut rng: Xoshiro256PlusPlus) -> Self {
        let mut line = |reach: f32, centre: f32| {
            std::array::from_fn(|_| centre + rng.random_range(-reach..=reach))
        };
        // A rare feature keeps much of its first weights, and the more there are, the rarer.
        let reach = 0.08 * (4.0 / words as f32).sqrt().min(1.0);
        let mut weights: Vec<_> = (0..64 * words).map(|_| line(reach, 0.0)).collect();
        let head = line(0.08, 0.0);
        weights.extend([line(0.1, 0.25), head, head.map(|it| -it), [0.0; HIDDEN]]);
        Self::with(weights, scale, rng)
    }

    pub(crate) fn of(Network(layers): &Network, rng: Xoshiro256PlusPlus) -> Self {
        let line = |unit: i16| move |row: &Row| row.0.map(|it| f32::from(it) / f32::from(unit));
        let hidden = layers.inputs.iter().chain([&layers.bias]).map(line(UNIT));
        let offsets = std::array::from_fn(|at| layers.offsets.get(at).copied().unwrap_or(0.0));
        Self::with(
            hidden.chain(layers.heads.iter().map(line(HEAD_UNIT))).chain([offsets]).collect(),
            layers.scale,
            rng,
        )
    }

    fn with(weights: Vec<Line>, scale: f32, rng: Xoshiro256PlusPlus) -> Self {
        let (rows, zeros) = (weights.len(), [0.0; HIDDEN]);
        Self {
            weights,
            gradients: vec![zeros; rows],
            moments: vec![(zeros, zeros); rows],
            steps: 0,
            range: 1.0,
            scale,
            rng,
        }
    }

    pub(crate) fn network(&self) -> Network {
        let row =
            |line: &Line, unit: i16| Row(line.map(|it| (it * f32::from(unit)).round() as i16));
        let (inputs, rest) = self.weights.split_at(self.weights.len() - EXTRA_ROWS);
        let (inputs, heads) = (
            inputs.iter().map(|it| row(it, UNIT)).collect(),
            [1, 2].map(|at| row(&rest[at], HEAD_UNIT)),
        );
        Network::new(inputs, row(&rest[0], UNIT), heads, [rest[3][0], rest[3][1]], self.scale)
    }

    /// Learns from so many `samples`.
    pub(crate) fn fit(&mut self, replay: &Replay, samples: usize, rate: f32) {
        Instructions::detect().dispatch(Fit { model: self, replay, samples, rate });
    }

    /// Adds the gradient of one sample's cross-entropy.
    #[inline(always)]
    fn add_gradient(&mut self, active: &[usize], player: usize, target: f32) {
        let bias = self.weights.len() - EXTRA_ROWS;
        let (mut sums, head) = (self.weights[bias], self.weights[bias + 1 + player]);
        for &feature in active {
            add(&mut sums, &self.weights[feature]);
        }
        // Sums in lanes come out the same on every processor, and use its vectors.
        let (mut lanes, mut squares, mut slopes) = ([0.0; 16], [0.0; HIDDEN], [0.0; HIDDEN]);
        for at in 0..HIDDEN {
            let unit = sums[at].clamp(0.0, 1.0);
            squares[at] = unit * unit;
            slopes[at] = if unit < 1.0 { 2.0 * unit * head[at] } else { 0.0 };
        }
        for (squares, weights) in squares.as_chunks::<16>().0.iter().zip(head.as_chunks::<16>().0) {
            (0..16).for_each(|at| lanes[at] += squares[at] * weights[at]);
        }
        let output = lanes.iter().sum::<f32>() + self.weights[bias + 3][player];
        let error = (output / self.range).tanh() - target;
        (0..HIDDEN)
            .for_each(|at| (squares[at], slopes[at]) = (squares[at] * error, slopes[at] * error));
        self.gradients[bias + 3][player] += error;
        add(&mut self.gradients[bias + 1 + player], &squares);
        add(&mut self.gradients[bias], &slopes);
        for &feature in active {
            add(&mut self.gradients[feature], &slopes);
        }
    }

    /// Only the rows of the features that were `seen` change.
    #[inline(always)]
    fn step(&mut self, seen: &[u64], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        let rows = self.weights.iter_mut().zip(&mut self.gradients).zip(&mut self.moments);
        for (row, ((weights, gradients), (means, squares))) in rows.enumerate() {
            if seen.get(row / 64).is_some_and(|word| word >> (row % 64) & 1 == 0) {
                continue;
            }
            for at in 0..HIDDEN {
                // The small terms keep both means from denormal numbers, which are slow.
                means[at] = 0.9 * means[at] + 0.1 * gradients[at] + 1e-20;
                squares[at] = 0.999 * squares[at] + 0.001 * gradients[at] * gradients[at] + 1e-20;
                weights[at] = (weights[at] - rate * means[at] / (squares[at].sqrt() + 1e-4))
                    .clamp(-MOST, MOST);
            }
            *gradients = [0.0; HIDDEN];
        }
    }
}

#[inline(always)]
fn add(sums: &mut Line, line: &Line) {
    (0..HIDDEN).for_each(|at| sums[at] += line[at]);
}

struct Fit<'a> {
    model: &'a mut Model,
    replay: &'a Replay,
    samples: usize,
    rate: f32,
}

impl Task for Fit<'_> {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let Self { model, replay, samples, rate } = self;
        let (mut seen, mut active) = (vec![0; model.weights.len() / 64], Vec::new());
        let mut batch = Vec::new();
        for _ in 0..samples.div_ceil(BATCH) {
            seen.fill(0);
            batch.clear();
            batch.extend((0..BATCH).map(|_| replay.draw(&mut model.rng)));
            // All the loads start before the first is needed.
            batch
                .iter()
                .for_each(|it| seen.iter_mut().zip(it.0).for_each(|(seen, word)| *seen |= word));
            cpu.run(
                #[inline(always)]
                || {
                    let mut total = 0;
                    for &(words, player, target) in &batch {
                        active.clear();
                        for (at, &word) in words.iter().enumerate() {
                            let mut rest = word;
                            while rest != 0 {
                                active.push(64 * at + rest.trailing_zeros() as usize);
                                rest &= rest - 1;
                            }
                        }
                        model.add_gradient(&active, player, target);
                        total += active.len();
                    }
                    // A unit moves by the steps of all its active features together.
                    model.step(&seen, rate * (64.0 * BATCH as f32 / total as f32).min(1.0));
                },
            );
        }
    }
}
