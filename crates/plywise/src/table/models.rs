//! The shared table under loom.

use loom::sync::Arc;
use loom::thread;

use super::{Access, Bucket, Entry, Grade, Hashed, MoveTag, SharedTable, Table, Trust};
use crate::Bounds;

type Shared = SharedTable<u64, i16>;

fn table_of(buckets: usize) -> Arc<Shared> {
    let mut table = Table::new(buckets * size_of::<Bucket<u64, i16>>()).unwrap();
    table.begin_search(Trust::Proofs, None);
    Arc::new(SharedTable::new(table))
}

fn put(access: &mut Access<'_, u64, i16>, key: u64, bounds: Bounds<i16>) {
    let entry = Entry::new(bounds, MoveTag::NONE, Grade::PROOF, 5, 1);
    access.put(Hashed::new(key), entry, access.table().epoch());
}

fn get(access: &mut Access<'_, u64, i16>, key: u64) -> Option<Bounds<i16>> {
    access.get(&Hashed::new(key), access.table().epoch()).map(|entry| entry.bounds)
}

fn own(key: u64) -> Bounds<i16> {
    Bounds::exactly(key as i16)
}

fn on_two_threads(table: &Arc<Shared>, work: fn(Access<'_, u64, i16>, usize)) {
    let shared = table.clone();
    let other = thread::spawn(move || work(shared.join(), 1));
    work(table.join(), 0);
    other.join().unwrap();
}

#[test]
fn two_bounds_on_one_position_are_both_kept() {
    loom::model(|| {
        let table = table_of(1);
        on_two_threads(&table, |mut access, thread| {
            put(&mut access, 7, [Bounds::new(3, 99), Bounds::new(-99, 5)][thread]);
        });
        assert_eq!(get(&mut table.join(), 7), Some(Bounds::new(3, 5)));
    });
}

#[test]
fn a_replaced_entry_is_never_read_under_the_old_key() {
    loom::model(|| {
        let table = table_of(1);
        (0..4).for_each(|key| put(&mut table.join(), key, own(key)));
        on_two_threads(&table, |mut access, thread| match thread {
            0 => put(&mut access, 9, own(9)),
            _ => [0, 9].into_iter().for_each(|key| {
                assert!(get(&mut access, key).is_none_or(|bounds| bounds == own(key)));
            }),
        });
        assert_eq!([0, 9].map(|key| get(&mut table.join(), key)), [None, Some(own(9))]);
    });
}

#[test]
fn growth_loses_no_entry_and_blocks_no_thread() {
    loom::model(|| {
        let table = table_of(4);
        on_two_threads(&table, |mut access, thread| {
            let keys = [[1, 2], [3, 4]][thread];
            keys.into_iter().for_each(|key| put(&mut access, key, own(key)));
            assert_eq!(get(&mut access.tended(), keys[0]), Some(own(keys[0])));
        });
        let mut access = table.join();
        assert_eq!(access.table().in_use, 4);
        (1..=4).for_each(|key| assert_eq!(get(&mut access, key), Some(own(key))));
    });
}
