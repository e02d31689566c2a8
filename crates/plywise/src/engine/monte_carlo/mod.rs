//! Monte Carlo tree search: UCT (Kocsis and Szepesvári 2006) with random playouts. Proven bounds
//! are backed up beside the estimates (Cazenave and Saffidine 2010), so its claims are true.

mod tree;

use std::ops::Range;

use super::session::Session;
use crate::control::Halt;
use crate::hash::Dice;
use crate::{Bounds, Game, Line, MAX_PLY, Outcome, Score, Stop, ending};
use tree::{Node, Tree, earlier, points, reward};

/// The playouts from a leaf before it gets children, since listing those costs about one.
const RIPENESS: u32 = 2;

impl<G: Game> Session<'_, '_, G> {
    pub(super) fn monte_carlo(&mut self) -> Result<Stop, Halt> {
        let capacity = (self.request.tree_bytes / size_of::<Node<G>>()).clamp(1 << 12, 1 << 31);
        let dice = Dice(self.request.level.map_or(0, |level| level.seed));
        let mut tree = Tree {
            nodes: Vec::new(),
            capacity,
            dice,
            path: Vec::new(),
            moves: self.moves.clone(),
            deepest: 0,
        };
        let root = self.expand(&mut tree, self.request.position, 0)?;
        let (mut playouts, mut due) = (0_u32, 256);
        let stop = loop {
            let bounds = tree.bounds(&root);
            let is_decided = bounds.value().is_some() || bounds.decisive().is_some();
            if is_decided
                && (self.request.lines <= 1 || tree.among(&root).iter().all(Node::is_settled))
            {
                break Ok(Stop::Solved);
            } else if playouts == u32::MAX {
                break Ok(Stop::Nodes);
            } else if playouts == due {
                due = due.saturating_add(due.min(1 << 16));
                self.show_tree(&tree, &root);
                if self.request.aim.is_some_and(|aim| self.control.elapsed() >= aim) {
                    break Ok(Stop::Time);
                }
            }
            // With several lines, each move must get a turn even after a win is found.
            let open =
                tree.among(&root).iter().position(|it| !it.is_settled()).filter(|_| is_decided);
            let first = open.unwrap_or_else(|| tree.select(&root, playouts));
            if let Err(halt) = self.simulate(&mut tree, first) {
                break Err(halt);
            }
            playouts += 1;
        };
        self.show_tree(&tree, &root);
        stop
    }

    /// Adds a node for each of `tree.moves`, in a random order.
    fn expand(&mut self, tree: &mut Tree<G>, position: &G, ply: usize) -> Result<Range<u32>, Halt> {
        let (start, mut position) = (tree.nodes.len() as u32, position.clone());
        while !tree.moves.is_empty() {
            self.kernel.count_node()?;
            let (mv, mover) =
                (tree.moves.swap_remove(tree.dice.roll(tree.moves.len())), position.player());
            let (outcome, keeps_turn) =
                position.visit(mv, |it| (over(it, ply + 1), it.player() == mover));
            let known = outcome.map(|it| self.value_of(it)).transpose()?;
            let bounds =
                known.map_or(Bounds::unknown(), |it| earlier(Bounds::exactly(it), keeps_turn));
            tree.nodes.push(Node {
                mv,
                visits: 0,
                reward: 0.0,
                points: 0.0,
                bounds,
                children: 0..0,
                keeps_turn,
            });
        }
        Ok(start..tree.nodes.len() as u32)
    }

    /// Goes down from the root's move `at`, plays to the end, and backs up the result.
    fn simulate(&mut self, tree: &mut Tree<G>, mut at: usize) -> Result<(), Halt> {
        let mut position = self.request.position.clone();
        tree.path.clear();
        let (value, player) = loop {
            self.kernel.count_node()?;
            let (mover, node) = (position.player(), &tree.nodes[at]);
            tree.path.push((at, mover));
            if node.is_settled() {
                break (node.bounds.decisive().unwrap_or(node.bounds.lower), mover);
            }
            position.play(node.mv);
            let has_room = tree.nodes.len() < tree.capacity && tree.path.len() < MAX_PLY;
            if node.children.is_empty() && (node.visits < RIPENESS || !has_room) {
                break (self.play_out(tree, &mut position)?, position.player());
            } else if node.children.is_empty() {
                tree.moves.clear();
                tree.moves.extend(position.moves());
                let children = self.expand(tree, &position, tree.path.len())?;
                if children.is_empty() {
                    let value = self.value_of(position.stalemate())?;
                    tree.nodes[at].bounds =
                        earlier(Bounds::exactly(value), tree.nodes[at].keeps_turn);
                    break (value, position.player());
                }
                tree.nodes[at].children = children;
            }
            at = tree.select(&tree.nodes[at].children, tree.nodes[at].visits);
        };
        tree.deepest = tree.deepest.max(tree.path.len());
        let mut has_news = true;
        while let Some((at, mover)) = tree.path.pop() {
            let Node { ref children, keeps_turn, bounds, .. } = tree.nodes[at];
            if has_news && !children.is_empty() {
                tree.nodes[at].bounds = earlier(tree.bounds(children), keeps_turn);
                has_news = tree.nodes[at].bounds != bounds;
            }
            let (node, value) =
                (&mut tree.nodes[at], if mover == player { value } else { value.negated() });
            node.visits += 1;
            node.reward += f64::from(reward(value));
            node.points += points(value);
        }
        Ok(())
    }

    /// The result for whoever is to move at the end. A game that goes on and on counts as a draw.
    fn play_out(&mut self, tree: &mut Tree<G>, position: &mut G) -> Result<G::Score, Halt> {
        for ply in tree.path.len()..MAX_PLY {
            if let Some(outcome) = over(position, ply) {
                return self.value_of(outcome);
            }
            tree.moves.clear();
            tree.moves.extend(position.moves());
            if tree.moves.is_empty() {
                return self.value_of(position.stalemate());
            }
            self.kernel.count_node()?;
            position.play(tree.moves[tree.dice.roll(tree.moves.len())]);
        }
        Ok(G::Score::ZERO)
    }

    fn value_of(&self, outcome: Outcome<G::Score>) -> Result<G::Score, Halt> {
        outcome.value().map_err(|error| self.control.fail(error))
    }

    fn show_tree(&mut self, tree: &Tree<G>, root: &Range<u32>) {
        let ranked = tree.ranked(root).into_iter().take(self.request.lines.max(1));
        let lines: Vec<_> = ranked.map(|it| tree.line(it, self.request.pv_length)).collect();
        let Line { score, bounds, ref pv, .. } = lines[0];
        (self.report.score, self.report.pv, self.report.depth) =
            (Some(score), pv.clone(), tree.deepest as u32);
        // The move to play must be worth the lower bound, and it may not be the safest.
        self.report.bounds = Bounds::unknown();
        self.report.lines = lines;
        self.prove(Bounds { upper: tree.bounds(root).upper, ..bounds });
        self.publish();
    }

    /// Whether the evaluation is zero all along some random games.
    pub(super) fn is_blind(&mut self) -> Result<bool, Halt> {
        let (mut position, mut dice) = (self.request.position.clone(), Dice(0));
        for _ in 0..256 {
            let is_over = ending(&position).is_some();
            if !is_over || position.tuning().evaluates_endings {
                let value = (self.evaluate)(&position).map_err(|error| self.control.fail(error))?;
                if value != G::Score::ZERO {
                    return Ok(false);
                }
            }
            self.kernel.keep_time()?;
            match Vec::from_iter((!is_over).then(|| position.moves()).into_iter().flatten())[..] {
                [] => position = self.request.position.clone(),
                ref moves => position.play(moves[dice.roll(moves.len())]),
            }
        }
        Ok(true)
    }

    /// Playouts are slow to see tactics, and cannot use a table. So alpha-beta has a turn first.
    pub(super) fn search_blindly(&mut self) -> Result<Stop, Halt> {
        let most = self.request.limits.nodes.map_or(1000, |most| (most / 16).min(1000));
        let mut searched = self.within(most, Self::search);
        if searched.is_err() {
            self.check_stop()?;
            searched = self.within(self.nodes_left().unwrap_or(0) / 8, Self::search);
        }
        self.check_stop()?;
        match searched {
            Ok(stop) => Ok(stop),
            Err(Halt) if self.report.bounds.decisive().is_some() => self.search(),
            Err(Halt) => self.monte_carlo(),
        }
    }
}

fn over<G: Game>(position: &G, ply: usize) -> Option<Outcome<G::Score>> {
    position.outcome().or(position.repetition().is_draw_at(ply).then_some(Outcome::Draw))
}
