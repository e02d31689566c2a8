//! Which moves have caused cutoffs: lately at each ply (killers), anywhere (history), and
//! after the same moves (countermoves). Also how the players have stood along this line.

use crate::table::MoveTag;
use crate::{MAX_PLY, Player};

/// The pairs of moves that are told apart, for each move of a `Trail`.
const REPLIES: usize = 1 << 17;

/// The last two moves, the latest first: the one to answer, and the one to follow up.
#[derive(Clone, Copy)]
pub(crate) struct Trail([MoveTag; 2]);

impl Trail {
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
    merits: Box<[[i16; MoveTag::COUNT]; 2]>,
    /// Empty until a search uses countermoves.
    replies: Vec<i16>,
    standings: Box<[[f32; 2]; MAX_PLY]>,
}

impl History {
    pub(super) const MOST_MERIT: i32 = 1 << 14;

    pub(super) fn new() -> Self {
        Self {
            killers: Box::new([[MoveTag::NONE; 2]; MAX_PLY]),
            merits: Box::new([[0; MoveTag::COUNT]; 2]),
            replies: Vec::new(),
            standings: Box::new([[f32::MIN; 2]; MAX_PLY]),
        }
    }

    #[inline(always)]
    pub(super) fn rank(&self, ply: usize, player: Player, tag: MoveTag) -> u16 {
        let [newer, older] = self.killers[ply % MAX_PLY];
        let merit = i32::from(self.merits[player.index()][tag.index()]) + Self::MOST_MERIT;
        merit as u16 + u16::from(tag == newer) * (1 << 14) + u16::from(tag == older) * (1 << 13)
    }

    #[inline(always)]
    pub(super) fn rank_as_reply(&self, trail: Trail, tag: MoveTag) -> u32 {
        (self.merit_as_reply(trail, tag) + 2 * Self::MOST_MERIT) as u32
    }

    #[inline(always)]
    fn merit_as_reply(&self, trail: Trail, tag: MoveTag) -> i32 {
        let merit = |place: usize| self.replies.get(place).map_or(0, |&merit| i32::from(merit));
        let [as_answer, as_sequel] = trail.places_of(tag);
        merit(as_answer) + merit(as_sequel)
    }

    /// From −3 for a move that always fails to 3 for one that always cuts.
    #[inline(always)]
    pub(super) fn repute(&self, player: Player, trail: Trail, tag: MoveTag) -> f32 {
        let merit = i32::from(self.merits[player.index()][tag.index()]);
        (merit + self.merit_as_reply(trail, tag)) as f32 / Self::MOST_MERIT as f32
    }

    /// Notes an evaluation, and says whether it beats the player's own of two plies before.
    #[inline(always)]
    pub(super) fn note_standing(&mut self, ply: usize, player: Player, value: f32) -> bool {
        self.standings[ply % MAX_PLY][player.index()] = value;
        ply < 3 || value > self.standings[(ply - 2) % MAX_PLY][player.index()]
    }

    #[inline(always)]
    pub(super) fn add_killer(&mut self, ply: usize, tag: MoveTag) {
        let killers = &mut self.killers[ply % MAX_PLY];
        if killers[0] != tag {
            *killers = [tag, killers[0]];
        }
    }

    #[inline(always)]
    pub(super) fn add_merit(&mut self, player: Player, tag: MoveTag, bonus: i32) {
        reward(&mut self.merits[player.index()][tag.index()], bonus);
    }

    #[inline]
    pub(super) fn add_reply(&mut self, trail: Trail, tag: MoveTag, bonus: i32) {
        self.replies.resize(2 * REPLIES, 0);
        for place in trail.places_of(tag) {
            // A pair of moves comes up seldom, so each time counts for more.
            reward(&mut self.replies[place], (2 * bonus).clamp(-4096, 4096));
        }
    }
}

/// Old merit fades as new is added, which also keeps it within `MOST_MERIT`.
#[inline(always)]
fn reward(merit: &mut i16, bonus: i32) {
    *merit += (bonus - i32::from(*merit) * bonus.abs() / History::MOST_MERIT) as i16;
}
