//! Sums, products and lengths. They keep the rounding errors of their steps, and add those last.

use crate::bytecode::Operator;
use crate::interpreter::operators::as_real;
use crate::prelude::*;
use crate::types::float::scaled;

pub const FUNCTIONS: &[Def] = &[
    def("fsum(seq)", exact_sum),
    def("sumprod(p, q)", sum_of_products),
    def("prod(iterable; start)", |py, a| {
        let mut product = a.keyword("start").unwrap_or(py.int(1));
        py.each(a[0], |item| {
            product = py.arithmetic(Operator::Multiply, product, item)?;
            Ok(())
        })?;
        Ok(product)
    }),
    def("hypot(*)", |py, a| length(a.values.len(), |index| py.to_float(a.values[index]))),
    def("dist(p, q)", |py, a| {
        let (p, q) = (py.items_of(a[0])?, py.items_of(a[1])?);
        if p.len() != q.len() {
            raise!(py, ValueError, "both points must have the same number of dimensions");
        }
        length(p.len(), |index| Ok(py.to_float(p[index])? - py.to_float(q[index])?))
    }),
];

/// The rounded sum, and what rounding lost.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

/// Likewise, if `a` is at least as large as `b`.
fn ordered_sum(a: f64, b: f64) -> (f64, f64) {
    (a + b, (a - (a + b)) + b)
}

fn two_product(a: f64, b: f64) -> (f64, f64) {
    (a * b, a.mul_add(b, -(a * b)))
}

fn length(count: usize, coordinate: impl Fn(usize) -> Raises<f64>) -> Outcome {
    let (mut few, mut many) = ([0.0; 4], Vec::new());
    let sizes = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, 0.0);
        &mut many
    });
    for (index, size) in sizes.iter_mut().enumerate() {
        *size = coordinate(index)?.abs();
    }
    Ok(norm(sizes).boxed())
}

fn norm(sizes: &mut [f64]) -> f64 {
    let largest = sizes.iter().copied().fold(0.0, f64::max);
    if largest.is_finite() && sizes.iter().any(|size| size.is_nan()) {
        return f64::NAN;
    } else if largest.is_infinite() || largest == 0.0 || sizes.len() == 1 {
        return largest;
    }
    let scale = scaled(1.0, -i64::from(libm::frexp(largest).1));
    if scale.is_infinite() {
        sizes.iter_mut().for_each(|size| *size /= f64::MIN_POSITIVE);
        return f64::MIN_POSITIVE * norm(sizes);
    }
    // The sum starts at 1, which is more than any scaled square.
    let add = |(sum, lost_in_products, lost_in_sums): (f64, f64, f64), a: f64, b: f64| {
        let product = two_product(a, b);
        let sum = ordered_sum(sum, product.0);
        (sum.0, lost_in_products + product.1, lost_in_sums + sum.1)
    };
    let total = |parts: (f64, f64, f64)| parts.0 - 1.0 + (parts.1 + parts.2);
    let squares =
        sizes.iter().fold((1.0, 0.0, 0.0), |sum, size| add(sum, size * scale, size * scale));
    let root = total(squares).sqrt();
    // One step of Newton's method corrects the root.
    (root + total(add(squares, -root, root)) / (2.0 * root)) / scale
}

/// Shewchuk's method: the sum so far is held exactly, as floats whose bits do not overlap.
fn exact_sum(py: Py, a: &Args) -> Outcome {
    let (mut parts, mut unbounded, mut infinities) = (Vec::<f64>::with_capacity(8), 0.0, 0.0_f64);
    py.each(a[0], |item| {
        let mut carried = py.to_float(item)?;
        if !carried.is_finite() {
            unbounded += carried;
            infinities += if carried.is_nan() { 0.0 } else { carried };
            return Ok(parts.clear());
        }
        let mut kept = 0;
        for index in 0..parts.len() {
            let (large, small) = (carried, parts[index]);
            let (sum, lost) = if large.abs() < small.abs() {
                ordered_sum(small, large)
            } else {
                ordered_sum(large, small)
            };
            carried = sum;
            if lost != 0.0 {
                parts[kept] = lost;
                kept += 1;
            }
        }
        parts.truncate(kept);
        if !carried.is_finite() {
            raise!(py, OverflowError, "intermediate overflow in fsum");
        } else if carried != 0.0 {
            parts.push(carried);
        }
        Ok(())
    })?;
    if infinities.is_nan() {
        raise!(py, ValueError, "-inf + inf in fsum");
    } else if unbounded != 0.0 {
        return Ok(unbounded.boxed());
    }
    let (mut sum, mut lost) = (0.0, 0.0);
    while lost == 0.0
        && let Some(part) = parts.pop()
    {
        (sum, lost) = two_sum(sum, part);
    }
    // What looked like a tie is none if the smaller parts pull the same way.
    let is_pulled = parts.last().is_some_and(|next| (*next < 0.0) == (lost < 0.0));
    let other = sum + 2.0 * lost;
    Ok(if is_pulled && other - sum == 2.0 * lost { other } else { sum }.boxed())
}

/// A sum in three times the precision of a float.
#[derive(Clone, Copy, Default)]
struct Triple(f64, f64, f64);

impl Triple {
    fn plus_product(self, a: f64, b: f64) -> Option<Triple> {
        let product = two_product(a, b);
        let (high, low) = (two_sum(self.0, product.0), two_sum(self.1, product.1));
        let middle = two_sum(low.0, high.1);
        high.0.is_finite().then_some(Triple(high.0, middle.0, self.2 + low.1 + middle.1))
    }

    fn rounded(self) -> f64 {
        let sum = two_sum(self.1, self.0);
        self.2 + sum.1 + sum.0
    }
}

/// It takes a run of machine integers, then a run of floats, and the rest by their operators.
fn sum_of_products(py: Py, a: &Args) -> Outcome {
    let (left, right) = (py.iterate(a[0])?, py.iterate(a[1])?);
    let next = || match (py.next_of(left)?, py.next_of(right)?) {
        (p, q) if p.is_some() == q.is_some() => Ok(p.zip(q)),
        _ => raise!(py, ValueError, "Inputs are not the same length"),
    };
    let (mut pair, mut ints, mut floats) = (next()?, 0_i64, None::<Triple>);
    while let Some(sum) =
        pair.and_then(|(p, q)| ints.checked_add(p.as_int()?.checked_mul(q.as_int()?)?))
    {
        (ints, pair) = (sum, next()?);
    }
    let real = |value| as_real(value).or_else(|| py.int_to_float(py.as_integer(value)?).ok());
    while let Some(sum) = pair.and_then(|(p, q)| {
        p.as_float().or(q.as_float())?;
        floats.unwrap_or_default().plus_product(real(p)?, real(q)?)
    }) {
        (floats, pair) = (Some(sum), next()?);
    }
    let mut total = floats.map_or(py.int(ints), |sum| (ints as f64 + sum.rounded()).boxed());
    while let Some((p, q)) = pair {
        total = py.arithmetic(Operator::Add, total, py.arithmetic(Operator::Multiply, p, q)?)?;
        pair = next()?;
    }
    Ok(total)
}
