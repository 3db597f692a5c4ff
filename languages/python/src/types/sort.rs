//! Sorting. Where guest code may compare, it is a merge sort that asks only for `<`, and that
//! survives answers that contradict each other.

use super::list::reverse;
use crate::bytecode::Comparison;
use crate::prelude::*;
use crate::protocols::hashing::quick_comparison;

/// So many items are sorted by binary insertion.
const SHORT: usize = 32;

/// Sorts with the keywords `key` and `reverse`. Meanwhile the list looks empty.
pub fn sort(py: Py, list: Gc<List>, a: &Args) -> Raises<()> {
    let (key, is_reversed) =
        (a.keyword("key").filter(|&key| key != py.none), a.flag(py, "reverse")?);
    let own = py.list_of(py.vm, list.storage.get());
    own.used.set(py.vm, list.size());
    list.replace_all(py.vm, py.no_items);
    let sorted = sort_by_key(py, own, key, is_reversed);
    let was_changed = list.storage.get() != py.no_items;
    list.replace_all(py.vm, own.storage.get());
    list.used.set(py.vm, own.size());
    if was_changed && sorted.is_ok() {
        raise!(py, ValueError, "list modified during sort");
    }
    sorted
}

fn sort_by_key(py: Py, list: Gc<List>, key: Option<Value>, is_reversed: bool) -> Raises<()> {
    let keys = if key.is_some() { py.new_list() } else { list };
    if let Some(key) = key {
        keys.reserve(py.vm, list.size());
        list.values().try_for_each(|item| Ok(keys.append(py.vm, py.call(key, &[item])?)))?;
    }
    // Equal items keep their order also in reverse.
    let mut pairs: Vec<_> = keys.values().zip(list.values()).collect();
    if is_reversed {
        pairs.reverse();
    }
    if !sort_alike(&mut pairs) {
        let less = |a: Value, b: Value| {
            quick_comparison(py.space(), Comparison::Less, a, b)
                .map_or_else(|| py.holds(Comparison::Less, a, b), Ok)
        };
        merge_sort(&mut pairs, &mut Vec::new(), &|a: &(Value, Value), b: &(Value, Value)| {
            less(a.0, b.0)
        })?;
    }
    // The lists have kept what `pairs` holds alive.
    std::hint::black_box(keys);
    pairs.iter().enumerate().for_each(|(index, pair)| list.storage.get().set(py.vm, index, pair.1));
    if is_reversed {
        reverse(py, list);
    }
    Ok(())
}

/// Sorts keys that are all integers, all floats or all strings, and says whether they are.
fn sort_alike(pairs: &mut [(Value, Value)]) -> bool {
    if pairs.iter().all(|pair| pair.0.as_int().is_some()) {
        pairs.sort_by_key(|pair| pair.0.as_int().unwrap_or_default());
    } else if pairs.iter().all(|pair| pair.0.as_float().is_some_and(|float| !float.is_nan())) {
        pairs.sort_by(|a, b| {
            (a.0.as_float().unwrap_or_default() + 0.0)
                .total_cmp(&(b.0.as_float().unwrap_or_default() + 0.0))
        });
    } else if pairs.iter().all(|pair| pair.0.is::<Str>()) {
        sort_strings(pairs);
    } else {
        return false;
    }
    true
}

/// Most comparisons are settled by the first bytes, which are kept beside each key to stay in the cache.
fn sort_strings(pairs: &mut [(Value, Value)]) {
    let text = |pair: &(Value, Value)| pair.0.downcast::<Str>().expect("the keys are strings");
    let order = |a: &(Value, Value), b: &(Value, Value)| text(a).bytes().cmp(text(b).bytes());
    if pairs.len() <= SHORT {
        return pairs.sort_by(order);
    }
    let prefix = |bytes: &[u8]| {
        (0..8).fold(0, |prefix, at| prefix << 8 | u64::from(bytes.get(at).copied().unwrap_or(0)))
    };
    let mut keyed: Vec<_> = pairs.iter().map(|pair| (prefix(text(pair).bytes()), *pair)).collect();
    let is_same = |a: Value, b: Value| a.word() == b.word();
    keyed.sort_by(|a, b| match a.0.cmp(&b.0) {
        std::cmp::Ordering::Equal if !is_same(a.1.0, b.1.0) => order(&a.1, &b.1),
        settled => settled,
    });
    pairs.iter_mut().zip(keyed).for_each(|(pair, sorted)| *pair = sorted.1);
}

fn merge_sort<T: Copy>(
    items: &mut [T],
    spare: &mut Vec<T>,
    less: &impl Fn(&T, &T) -> Raises<bool>,
) -> Raises<()> {
    if items.len() <= SHORT {
        return insertion_sort(items, less);
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], spare, less)?;
    merge_sort(&mut items[middle..], spare, less)?;
    if !less(&items[middle], &items[middle - 1])? {
        return Ok(());
    }
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let takes_right = right < items.len() && less(&items[right], &spare[left])?;
        items[left + right - middle] = if takes_right { items[right] } else { spare[left] };
        *(if takes_right { &mut right } else { &mut left }) += 1;
    }
    Ok(())
}

fn insertion_sort<T: Copy>(items: &mut [T], less: &impl Fn(&T, &T) -> Raises<bool>) -> Raises<()> {
    let mut sorted = 1;
    while sorted < items.len() && !less(&items[sorted], &items[sorted - 1])? {
        sorted += 1;
    }
    for next in sorted..items.len() {
        // The one that ended the run is known to be less than the one before it.
        let (mut low, mut high) = (0, next - usize::from(next == sorted));
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if less(&items[next], &items[middle])? {
                (low, middle)
            } else {
                (middle + 1, high)
            };
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}
