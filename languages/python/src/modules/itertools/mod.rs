//! `itertools`. Its iterators are in flow code, so a trace sees through them and their callbacks.

mod combinatoric;
mod endless;
mod selecting;
mod shared;
mod transforming;

use crate::prelude::*;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_functions(attributes, "itertools", shared::FUNCTIONS);
    py.define_classes(
        attributes,
        &[
            &transforming::ACCUMULATE,
            &transforming::BATCHED,
            &transforming::CHAIN,
            &combinatoric::COMBINATIONS,
            &combinatoric::COMBINATIONS_WITH_REPLACEMENT,
            &selecting::COMPRESS,
            &endless::COUNT,
            &endless::CYCLE,
            &selecting::DROP_WHILE,
            &selecting::FILTER_FALSE,
            &shared::GROUP_BY,
            &selecting::SLICE,
            &transforming::PAIRWISE,
            &combinatoric::PERMUTATIONS,
            &combinatoric::PRODUCT,
            &endless::REPEAT,
            &transforming::STAR_MAP,
            &selecting::TAKE_WHILE,
            &transforming::ZIP_LONGEST,
        ],
    );
    Ok(())
}

/// An iterator class whose `__new__` has this signature.
macro_rules! iterator {
    ($name:literal, $parameters:literal, $new:expr $(, $more:expr)*) => {
        TypeDef::open(
            concat!("itertools.", $name),
            &[
                &[def(concat!("__new__(cls, ", $parameters, ")"), $new)],
                crate::types::iterators::ITERATOR,
                $($more),*
            ],
        )
    };
}
use iterator;

fn natural(py: Py, number: Value, complaint: &str) -> Raises<usize> {
    usize::try_from(py.to_index(number)?).map_err(|_| error!(py, ValueError, "{complaint}"))
}
