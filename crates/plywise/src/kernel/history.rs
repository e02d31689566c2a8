//! Which moves have caused cutoffs: lately at each ply (killers), anywhere (history), and
//! after the same moves (countermoves). Also how the players have stood along this line.

use crate::table::MoveTag;
use crate::{MAX_PLY, Player};

/// The pairs of moves that are told apart, for each move of a `LastMoves`.
const REPLIES: usize = 1 << 17;

/// The last two moves, the latest first: the one to answer, and the one to follow up.
#[derive(Clone, Copy)]
pub(crate) struct LastMoves([MoveTag; 2]);

impl LastMoves {
    pub(super) const NONE: Self = Self([MoveTag::NONE; 2]);

    #[inline(always)]
    pub(super) fn then(self, tag: MoveTag) -> Self {
        Self([tag, self.0[0]])
    }

    #[inline(always)]
    pub(super) fn ends_in_a_move(self) -> bool {
        self.0[0] != MoveTag::NONE
    }

    #[inline(always)]
    fn places_of(self, reply: MoveTag) -> [usize; 2] {
        let place = |earlier: MoveTag| (earlier.index() * 2_749 + reply.index()) % REPLIES;
        [place(self.0[0]), REPLIES + place(self.0[1])]
    }
}

pub(super) struct History {
    killers: Box<[[MoveTag; 2]; MAX_PLY]>,
    scores: Box<[[i16; MoveTag::COUNT]; 2]>,
    /// Empty until a search uses countermoves.
    replies: Vec<i16>,
    static_evals: Box<[[f32; 2]; MAX_PLY]>,
}

impl History {
    pub(super) const MAX_HISTORY: i32 = 1 << 14;

    pub(super) fn new() -> Self {
        Self {
            killers: Box::new([[MoveTag::NONE; 2]; MAX_PLY]),
            scores: Box::new([[0; MoveTag::COUNT]; 2]),
            replies: Vec::new(),
            static_evals: Box::new([[f32::MIN; 2]; MAX_PLY]),
        }
    }

    #[inline(always)]
    pub(super) fn rank(&self, ply: usize, player: Player, tag: MoveTag) -> u16 {
        let [newer, older] = self.killers[ply % MAX_PLY];
        let score = i32::from(self.scores[player.index()][tag.index()]) + Self::MAX_HISTORY;
        score as u16 + u16::from(tag == newer) * (1 << 14) + u16::from(tag == older) * (1 << 13)
    }

    #[inline(always)]
    pub(super) fn rank_as_reply(&self, last_moves: LastMoves, tag: MoveTag) -> u32 {
        (self.score_as_reply(last_moves, tag) + 2 * Self::MAX_HISTORY) as u32
    }

    #[inline(always)]
    fn score_as_reply(&self, last_moves: LastMoves, tag: MoveTag) -> i32 {
        let score = |place: usize| self.replies.get(place).map_or(0, |&score| i32::from(score));
        let [as_answer, as_sequel] = last_moves.places_of(tag);
        score(as_answer) + score(as_sequel)
    }

    /// From −3 for a move that always fails to 3 for one that always cuts.
    #[inline(always)]
    pub(super) fn history_score(&self, player: Player, last_moves: LastMoves, tag: MoveTag) -> f32 {
        let score = i32::from(self.scores[player.index()][tag.index()]);
        (score + self.score_as_reply(last_moves, tag)) as f32 / Self::MAX_HISTORY as f32
    }

    /// Notes an evaluation, and says whether it beats the player's own of two plies before.
    #[inline(always)]
    pub(super) fn note_static_eval(&mut self, ply: usize, player: Player, value: f32) -> bool {
        self.static_evals[ply % MAX_PLY][player.index()] = value;
        ply < 3 || value > self.static_evals[(ply - 2) % MAX_PLY][player.index()]
    }

    #[inline(always)]
    pub(super) fn add_killer(&mut self, ply: usize, tag: MoveTag) {
        let killers = &mut self.killers[ply % MAX_PLY];
        if killers[0] != tag {
            *killers = [tag, killers[0]];
        }
    }

    #[inline(always)]
    pub(super) fn add_bonus(&mut self, player: Player, tag: MoveTag, bonus: i32) {
        reward(&mut self.scores[player.index()][tag.index()], bonus);
    }

    #[inline]
    pub(super) fn add_reply(&mut self, last_moves: LastMoves, tag: MoveTag, bonus: i32) {
        self.replies.resize(2 * REPLIES, 0);
        for place in last_moves.places_of(tag) {
            // A pair of moves comes up seldom, so each time counts for more.
            reward(&mut self.replies[place], (2 * bonus).clamp(-4096, 4096));
        }
    }
}

/// An old score fades as a bonus is added, which also keeps it within `MAX_HISTORY`.
#[inline(always)]
fn reward(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / History::MAX_HISTORY) as i16;
}
