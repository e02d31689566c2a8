//! How threads reach the table: one thread without locks, or several with a lock on each bucket.

use std::hash::Hash;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use super::sync::{Mutex, RwLock, RwLockReadGuard};
use super::{Entry, Epoch, Hashed, Table};
use crate::Score;

/// A table that threads can share, and that can still grow.
pub(crate) struct SharedTable<K, S> {
    /// Each searching thread holds a read lock throughout, and lets go only for growth.
    table: RwLock<Table<K, S>>,
    /// Chooses the one thread that grows the table.
    grower: Mutex<()>,
}

impl<K: Eq + Hash, S: Score> SharedTable<K, S> {
    pub(crate) fn new(table: Table<K, S>) -> Self {
        Self { table: RwLock::new(table), grower: Mutex::new(()) }
    }

    pub(crate) fn get_mut(&mut self) -> &mut Table<K, S> {
        self.table.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn alone(&mut self) -> Access<'_, K, S> {
        Access::Alone(self.get_mut())
    }

    pub(crate) fn join(&self) -> Access<'_, K, S> {
        Access::Shared { table: self.read(), home: self, keys_added: 0 }
    }

    fn read(&self) -> RwLockReadGuard<'_, Table<K, S>> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until every other thread has seen the crowding too, and has let go.
    fn grow(&self) {
        let _grower = self.grower.lock();
        if self.read().is_crowded() {
            self.table.write().unwrap_or_else(PoisonError::into_inner).grow();
        }
    }
}

/// One thread's way to the table.
pub(crate) enum Access<'a, K, S> {
    Alone(&'a mut Table<K, S>),
    Shared {
        table: RwLockReadGuard<'a, Table<K, S>>,
        home: &'a SharedTable<K, S>,
        keys_added: usize,
    },
}

impl<K: Eq + Hash, S: Score> Access<'_, K, S> {
    /// Lets a shared table grow. Every thread that has joined must call this often, idle or not.
    pub(crate) fn tended(self) -> Self {
        let Self::Shared { table, home, keys_added } = self else { return self };
        if keys_added > 0 && table.can_grow() {
            table.keys_added.fetch_add(keys_added, Relaxed);
        }
        if !table.is_crowded() {
            return Self::Shared { table, home, keys_added: 0 };
        }
        drop(table);
        home.grow();
        home.join()
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> &Table<K, S> {
        match self {
            Self::Alone(table) => table,
            Self::Shared { table, .. } => table,
        }
    }

    #[inline(always)]
    pub(crate) fn get(
        &mut self,
        Hashed { key, hash }: &Hashed<K>,
        epoch: Epoch,
    ) -> Option<Entry<S>> {
        match self {
            Self::Alone(table) => {
                let index = table.index(*hash);
                table.buckets[index].unlocked().get(key, epoch)
            }
            Self::Shared { table, .. } => table.buckets[table.index(*hash)].locked(
                #[inline(always)]
                |bucket| bucket.get(key, epoch),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, Hashed { key, hash }: Hashed<K>, entry: Entry<S>, epoch: Epoch) {
        match self {
            Self::Alone(table) => {
                let index = table.index(hash);
                let is_new = table.buckets[index].unlocked().put(key, entry, epoch);
                *table.keys_added.get_mut() += usize::from(is_new);
                if table.is_crowded() {
                    table.grow();
                }
            }
            Self::Shared { table, keys_added, .. } => {
                let is_new = table.buckets[table.index(hash)].locked(
                    #[inline(always)]
                    |mut bucket| bucket.put(key, entry, epoch),
                );
                *keys_added += usize::from(is_new);
            }
        }
    }
}
