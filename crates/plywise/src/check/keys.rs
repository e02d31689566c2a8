//! Positions that share a key must have the same moves, and be worth the same.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{FaultKind, Flaw, ensure};
use crate::hash::spread;
use crate::{Game, Key, Player, Repetition, Score, ending, legal_moves};

/// The most moves that are played in another order, in search of a transposition.
const LONGEST_REORDERING: usize = 6;

pub(super) struct Keys<G: Game> {
    shapes: HashMap<G::Key, (Shape, String)>,
    values: HashMap<G::Key, (G::Score, String)>,
}

/// A position as its mover sees it: how it ended, or where its moves lead. Mirror images have
/// one shape, and a key may leave out the side to move if both sides have.
struct Shape {
    player: Player,
    ending: Option<f64>,
    children: u64,
    /// In a game that can repeat, the moves themselves: history may change where they lead.
    moves: Option<u64>,
}

impl<G: Game> Default for Keys<G> {
    fn default() -> Self {
        Self { shapes: HashMap::new(), values: HashMap::new() }
    }
}

impl<G: Game> Keys<G> {
    pub(super) fn check_position(&mut self, position: &G, line: &[String]) -> Result<(), Flaw> {
        let Some(key) = key_of(position) else { return Ok(()) };
        let shape = shape_of(position)?;
        let Some((first, first_line)) = self.shapes.get(&key) else {
            self.shapes.insert(key, (shape, describe(line)));
            return Ok(());
        };
        let is_alike = first.ending == shape.ending
            && (first.children == shape.children
                || first.player == shape.player
                    && first.moves.is_some()
                    && first.moves == shape.moves);
        ensure(is_alike, FaultKind::Key, || match first.player == shape.player {
            true => format!(
                "the key leaves out part of the state: a position with other moves, or with other \
                 results of them, has the same key {first_line}"
            ),
            false => format!(
                "the key ignores the side to move: the other side has the same key {first_line}"
            ),
        })
    }

    /// Random games seldom meet, so this plays stretches of one in other orders. `positions` are
    /// those before each of `moves`, and then the last.
    pub(super) fn check_transpositions(
        &mut self,
        positions: &[G],
        moves: &[G::Move],
        line: &mut Vec<String>,
    ) -> Result<(), Flaw> {
        for end in 3..=moves.len() {
            let Some(key) = key_of(&positions[end]) else { continue };
            let mut is_first = true;
            for order in reorderings(&moves[..end]) {
                let start = end - order.len();
                let Some(twin) = play_all(&positions[start], &order) else { continue };
                // Most twins are alike, and following one is costly.
                let is_suspect =
                    || std::mem::take(&mut is_first) || !have_same_moves(&twin, &positions[end]);
                if key_of(&twin).as_ref() == Some(&key) && { is_suspect }() {
                    let (twin, further) = follow(twin, &positions[end..], &moves[end..]);
                    let played =
                        moves[..start].iter().chain(&order).chain(&moves[end..end + further]);
                    *line = names(&positions[0], played);
                    self.check_position(&twin, line)?;
                }
            }
        }
        *line = names(&positions[0], moves);
        Ok(())
    }

    pub(super) fn check_value(
        &mut self,
        position: &G,
        value: G::Score,
        line: &[String],
    ) -> Result<(), Flaw> {
        let Some(key) = key_of(position) else { return Ok(()) };
        let (first, first_line) = self.values.entry(key).or_insert_with(|| (value, describe(line)));
        ensure(*first == value, FaultKind::Key, || {
            format!("a position worth {value} has the key of one worth {first} {first_line}")
        })
    }
}

/// The last few of `moves`, rotated, or with the first and the last exchanged.
fn reorderings<M: Copy + Eq>(moves: &[M]) -> impl Iterator<Item = Vec<M>> {
    (3..=LONGEST_REORDERING.min(moves.len())).flat_map(move |length| {
        let played = &moves[moves.len() - length..];
        let reordered = (0..length).map(move |by| {
            let mut order = played.to_vec();
            if by == 0 {
                order.swap(0, length - 1)
            } else {
                order.rotate_left(by)
            }
            order
        });
        reordered.filter(move |order| order != played)
    })
}

fn play_all<G: Game>(start: &G, moves: &[G::Move]) -> Option<G> {
    moves.iter().try_fold(start.clone(), |mut position, &mv| {
        legal_moves(&position).contains(&mv).then(|| position.play(mv))?;
        (position.repetition() != Repetition::Repeated).then_some(position)
    })
}

/// What a key leaves out may matter only later. So `twin` plays on as the game did, for as long as
/// it keeps the game's key and moves. Gives where it got to, and after how many moves.
fn follow<G: Game>(mut twin: G, positions: &[G], moves: &[G::Move]) -> (G, usize) {
    for (played, &mv) in moves.iter().enumerate() {
        let next = have_same_moves(&twin, &positions[played]).then(|| play_all(&twin, &[mv]));
        let key = key_of(&positions[played + 1]);
        match next.flatten().filter(|next| key.is_some() && key_of(next) == key) {
            Some(next) => twin = next,
            None => return (twin, played),
        }
    }
    (twin, moves.len())
}

fn have_same_moves<G: Game>(a: &G, b: &G) -> bool {
    let [a, b] = [a, b].map(legal_moves);
    a == b || HashSet::<_>::from_iter(a) == HashSet::from_iter(b)
}

/// Finished games never reach the table, so their keys do not matter.
fn key_of<G: Game>(position: &G) -> Option<G::Key> {
    match position.key() {
        Key::Exact(key) | Key::Hashed(key) if position.outcome().is_none() => Some(key),
        _ => None,
    }
}

fn shape_of<G: Game>(position: &G) -> Result<Shape, Flaw> {
    let (mut children, mut moves) = (BTreeSet::new(), BTreeSet::new());
    for mv in legal_moves(position) {
        let mut child = position.clone();
        child.play(mv);
        let result = child.outcome().map(|outcome| outcome.value()).transpose()?;
        let result = result.map(|value| (value.to_f64() + 0.0).to_bits());
        children.insert(spread(&(key_of(&child), result, child.player() == position.player())));
        moves.insert(spread(&mv));
    }
    Ok(Shape {
        player: position.player(),
        ending: ending(position).map(|outcome| outcome.value()).transpose()?.map(Score::to_f64),
        children: spread(&children),
        moves: (position.repetition() != Repetition::Impossible).then(|| spread(&moves)),
    })
}

fn names<'a, G: Game<Move: 'a>>(
    start: &G,
    moves: impl IntoIterator<Item = &'a G::Move>,
) -> Vec<String> {
    let mut position = start.clone();
    let name_and_play = |&mv: &G::Move| (position.move_name(mv), position.play(mv)).0;
    moves.into_iter().map(name_and_play).collect()
}

fn describe(line: &[String]) -> String {
    if line.is_empty() { "(at the start)".into() } else { format!("(after {})", line.join(" ")) }
}
