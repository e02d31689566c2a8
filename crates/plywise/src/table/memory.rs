//! The table's memory: zero pages that cost nothing until they are touched.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::bucket::Bucket;
use crate::{Error, Score};

const HUGE_PAGE: usize = 2 << 20;

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Pages = Vec<u8>;

#[cfg(not(target_family = "wasm"))]
fn zero_pages(bytes: usize) -> std::io::Result<Pages> {
    let pages = Pages::map_anon(bytes)?;
    // Huge pages spare most lookups a miss in the TLB. The table works without them too.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(target_family = "wasm")]
fn zero_pages(bytes: usize) -> std::io::Result<Pages> {
    let mut pages = Pages::new();
    pages.try_reserve_exact(bytes)?;
    pages.resize(bytes, 0);
    Ok(pages)
}

/// A fixed number of buckets, at least one, which start empty.
pub(super) struct Memory<K, S> {
    _mapping: Pages,
    first: *mut Bucket<K, S>,
    len: usize,
    owns: PhantomData<Bucket<K, S>>,
}

// SAFETY: the memory owns its buckets, as a `Box<[Bucket]>` would.
unsafe impl<K: Send, S: Send> Send for Memory<K, S> {}
// SAFETY: as above; a bucket is `Sync` on these same terms.
unsafe impl<K: Send, S: Send> Sync for Memory<K, S> {}

impl<K, S: Score> Memory<K, S> {
    pub(super) fn new(bytes: usize) -> Result<Self, Error> {
        let len = (bytes / size_of::<Bucket<K, S>>()).max(1);
        let alignment =
            align_of::<Bucket<K, S>>().max(if bytes < HUGE_PAGE { 64 } else { HUGE_PAGE });
        let padded = (len * size_of::<Bucket<K, S>>()).saturating_add(alignment);
        let mut mapping = zero_pages(padded).map_err(|cause| Error::Memory { bytes, cause })?;
        let padding = mapping.as_ptr().addr().wrapping_neg() % alignment;
        let first: *mut Bucket<K, S> = mapping[padding..].as_mut_ptr().cast();
        #[cfg(test)]
        for index in 0..len {
            // SAFETY: the bucket is mapped. Loom's locks are the one field that zeros do not suit.
            unsafe { (&raw mut (*first.add(index)).lock).write(Default::default()) };
        }
        Ok(Self { _mapping: mapping, first, len, owns: PhantomData })
    }
}

impl<K, S> std::ops::Deref for Memory<K, S> {
    type Target = [Bucket<K, S>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: `new` mapped and aligned `len` buckets. They began as zeros, which is a valid
        // bucket for every `Score`, since those are all plain numbers.
        unsafe { std::slice::from_raw_parts(self.first, self.len) }
    }
}

impl<K, S> std::ops::DerefMut for Memory<K, S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.first, self.len) }
    }
}
