//! A position as a learner sees it.

/// The list that [`Game::features`](crate::Game::features) fills: groups of features, each of which
/// a position has or lacks. All positions of a game list the same groups, in the same order.
///
/// ```
/// # let (pawns, mut list) = ([0xFFFF_u64, 0xFFFF << 48], plywise::Features::default());
/// let is_mirrored = list.symmetry(2) == 1;
/// for side in pawns {
///     list.bits(64, if is_mirrored { side.reverse_bits().swap_bytes() } else { side });
/// }
/// # assert_eq!(list.active().count(), 32);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Each group begins a word.
    words: Vec<u64>,
    count: usize,
    view: usize,
    views: usize,
    pub(crate) has_overflowed: bool,
}

impl Features {
    /// The most features that a game may have.
    pub const MOST: usize = 1 << 16;

    /// A group of up to 64 features, with a bit for each: the cells that one kind of piece is on.
    #[inline(always)]
    pub fn bits(&mut self, count: usize, bits: u64) {
        self.has_overflowed |= count > 64 || count < 64 && bits >> count != 0;
        self.count += count;
        self.words.push(bits);
    }

    /// Groups of 64 features, one for each word.
    #[inline(always)]
    pub fn planes(&mut self, words: &[u64]) {
        self.count += 64 * words.len();
        self.words.extend_from_slice(words);
    }

    /// A group of any size, of which these are `active`.
    #[inline(always)]
    pub fn some_of(&mut self, count: usize, active: impl IntoIterator<Item = usize>) {
        let (start, kept) = (self.words.len(), count.min(Self::MOST));
        self.count = self.count.saturating_add(count);
        self.words.resize(start + kept.div_ceil(64), 0);
        for index in active {
            match index < kept {
                true => self.words[start + index / 64] |= 1 << (index % 64),
                false => self.has_overflowed = true,
            }
        }
    }

    /// A number, such as the seeds in a pit. Those from `most` on, which is 64 at most, look alike.
    #[inline(always)]
    pub fn amount(&mut self, most: usize, amount: usize) {
        self.bits(most, !u64::MAX.unbounded_shl(amount.min(most) as u32));
    }

    /// Says that the game has `count` images of equal value, such as 2 with a mirror, and tells
    /// which to describe. A search always asks for 0, and a learner for all.
    #[inline(always)]
    pub fn symmetry(&mut self, count: usize) -> usize {
        self.views = count;
        self.view
    }

    /// Replaces the list by that of `position`, under one of its symmetries.
    #[inline(always)]
    pub fn describe(&mut self, position: &impl crate::Game, symmetry: usize) -> &Self {
        self.words.clear();
        (self.count, self.view, self.views, self.has_overflowed) = (0, symmetry, 1, false);
        position.features(self);
        self
    }

    /// The number of features, active or not.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether each lies in its group, and there are not too many.
    pub fn is_sound(&self) -> bool {
        !self.has_overflowed && self.count <= Self::MOST
    }

    /// The number of images.
    pub fn symmetries(&self) -> usize {
        self.views.max(1)
    }

    /// A bit for each feature. Each group begins a word.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The places of the bits that are set.
    pub fn active(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * at + rest.trailing_zeros() as usize)
        })
    }
}
