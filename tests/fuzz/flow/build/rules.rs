//! The grammar of the random programs.
//!
//! In a template, `$T` and `$U` stand for any integer types, `$S` for a signed one and `$N` for an
//! unsigned one. `UNIQUE` is a name that occurs nowhere else. Holes are in backticks:
//!
//! | Hole | Becomes |
//! |---|---|
//! | `type` | an expression whose type is evident |
//! | `?type` | one whose type follows from its place, so it may be a bare literal |
//! | `#type` | a bare literal |
//! | `!type` | a variable that can be assigned |
//! | `+type`, `+mut type` | a new variable, which may shadow another |
//! | `'` | a new loop label |
//! | `^` | nothing; the new variables and labels come into scope |
//! | `-` | nothing; they go out of scope |
//! | `*` | nothing; from here on no outer variable is assigned, as it may be borrowed |
//! | `\|` | nothing; a closure starts, which no jump leaves |
//! | `;` | some statements |
//! | `@` | a `break`, `continue`, `return` or `?`, if one is possible |
//! | `&` | a call of an earlier function, as an `Option<i64>` |

pub const SIGNED: [&str; 5] = ["i8", "i16", "i32", "i64", "isize"];
pub const UNSIGNED: [&str; 5] = ["u8", "u16", "u32", "u64", "usize"];

/// Each type, with its simplest expression and with one that sums up `VALUE` as an `i64`.
pub const TYPES: &[(&str, &str, &str)] = &[
    ("$T", "`i64` as $T", "VALUE as i64"),
    ("bool", "`i64` < `#i8`", "VALUE as i64"),
    ("f64", "`i64` as f64", "of_float(VALUE)"),
    ("char", "`u8` as char", "VALUE as i64"),
    ("Option<$T>", "Some(`$T`)", "VALUE.map_or(-77, |some| some as i64)"),
    (
        "Result<$T, u8>",
        "Ok::<$T, u8>(`?$T`)",
        "match VALUE { Ok(v) => v as i64, Err(e) => !(e as i64) }",
    ),
    ("($T, bool)", "(`$T`, `bool`)", "VALUE.0 as i64 * 2 + VALUE.1 as i64"),
    ("Point", "Point { half: `?i16`, small: `?u8`, wide: `?i64` }", "of_point(VALUE)"),
    ("Shape", "Shape::Pair(`?i8`, `?u32`)", "of_shape(VALUE)"),
    ("Level", "Level::Middle", "VALUE as i64"),
    ("Value", "Value::from_int(vm, `?i64`)", "of_value(VALUE)"),
    (
        "Gc<Base>",
        "vm.alloc(Base { base: Object::NEW, fixed: `?i32`, count: Field::new(`?i64`), shape: Field::new(`Shape`) })",
        "of_object(vm, VALUE)",
    ),
    (
        "Array<$T>",
        "Array::new(vm, 3, `$T`)",
        "VALUE.get(0) as i64 - VALUE.get(1) as i64 * 3 + VALUE.get(2) as i64 * 5",
    ),
    (
        "Array<Shape>",
        "Array::new(vm, 3, `Shape`)",
        "of_shape(VALUE.get(0)) - of_shape(VALUE.get(2))",
    ),
];

/// Words in capitals, and what each may become.
pub const CHOICES: &[(&str, &[&str])] = &[
    ("ARITHMETIC", &["+", "-", "*", "&", "|", "^"]),
    ("SHIFT", &["<<", ">>"]),
    ("DIVISION", &["/", "%"]),
    ("COMPARISON", &["==", "!=", "<", "<=", ">", ">="]),
    ("BASIC", &["add", "sub", "mul"]),
    ("DIVISOR", &["1", "2", "3", "7", "16", "127"]),
    ("INDEX", &["0", "1", "2", "(`usize`) % 3"]),
    ("ADAPTER", &["", "", ".rev()", ".step_by(2)", ".rev().step_by(3)"]),
    ("RANGE", &["..", "..="]),
];

/// Expressions of any type `$X`.
pub const GENERAL: &[&str] = &[
    "if `bool` { `$X` } else { `?$X` }",
    "if `bool` { `$X` } else if `bool` { `?$X` } else { `;` `?$X` }",
    "if let Some(`+$U`) = `Option<$U>` `^` && `bool` { `$X` } else { `-` `?$X` }",
    "{ `;` `$X` }",
    "{ if `bool` { `@` } `$X` }",
    "match `$U` { 0 | 2 => `$X`, `+$U` @ 3..=100 => `^` `?$X`, `-` $U::MAX => `?$X`, _ => `?$X` }",
    "match `u8` { ..10 => `$X`, LIMIT.. => `?$X`, `+u8` if `^` `*` `bool` => `?$X`, `-` _ => `?$X` }",
    "match `$S` { $S::MIN..=-2 => `$X`, -1 => `?$X`, 0.. => `?$X`, _ => `?$X` }",
    "match (`bool`, `Option<$U>`) { (true, Some(1 | 2)) | (false, None) => `$X`, (_, Some(`+$U`)) => `^` `?$X`, `-` _ => `?$X` }",
    "match `Result<$U, u8>` { Ok(`+$U`) => `^` `$X`, `-` Err(0) => `?$X`, Err(`+u8`) => `^` `?$X` }",
    "match `Shape` { Shape::Round(`+f64`) => `^` `$X`, `-` Shape::Pair(..0, `+u32`) => `^` `?$X`, `-` Shape::Placed { at: Point { half: `+i16`, .. }, shown: true } => `^` `?$X`, `-` _ => `?$X` }",
    "match `Level` { Level::Low => `$X`, Level::Middle | Level::High => `?$X` }",
    "match `char` { 'a'..='z' | '\\0' => `$X`, _ => `?$X` }",
    "'UNIQUE: { if `bool` { break 'UNIQUE `$X`; } `;` `$X` }",
    "{ let mut left = `u8` % 3; loop { if left == 0 { break `$X`; } left -= 1; `;` } }",
    "second(`$U`, `$X`)",
    "twice(`$X`, |`+$X`| `^` `*` `|` `?$X`)",
    "`Option<$U>`.map_or(`$X`, |`+$U`| `^` `*` `|` `?$X`)",
    "{ let make = |`+$U`: $U| -> $X { `^` `*` `|` `?$X` }; `-` second(make(`?$U`), make(`?$U`)) }",
    "(`$U`, `$X`).1",
];

/// Expressions, each with its type.
pub const EXPRESSIONS: &[(&str, &str)] = &[
    ("$T", "`$T` ARITHMETIC `?$T`"),
    ("$T", "`$T` ARITHMETIC `?$T` ARITHMETIC `?$T`"),
    ("$T", "`#$T` ARITHMETIC `$T` ARITHMETIC `$T`"),
    ("$T", "`$T` SHIFT `$U`"),
    ("$T", "`$T` SHIFT `#u8`"),
    ("$T", "`$T` DIVISION DIVISOR"),
    ("$T", "!`$T`"),
    ("$S", "-`$S`"),
    ("$T", "`$U` as $T"),
    ("$T", "`$U` as $S as $T"),
    ("$T", "`f64` as $T"),
    ("$T", "`bool` as $T"),
    ("$T", "`char` as $T"),
    ("$T", "`Level` as $T"),
    // Nothing gives these literals a type, or only a later use does.
    ("$T", "{ let open = `#i32`; (open ARITHMETIC `#i32`) as $T }"),
    (
        "$T",
        "{ let open = `#$U`; let sum = open ARITHMETIC `#$U`; second(`$U` == open, sum) as $T }",
    ),
    ("$T", "`$T`.wrapping_BASIC(`?$T`)"),
    ("$T", "`$T`.saturating_BASIC(`?$T`)"),
    ("$T", "`$T`.wrapping_div(`$T` | 1)"),
    ("$T", "`$T`.wrapping_rem(`$T` | 1)"),
    ("$T", "`$T`.div_euclid(DIVISOR)"),
    ("$T", "`$T`.rem_euclid(DIVISOR)"),
    ("$T", "`$T`.wrapping_neg()"),
    ("$T", "`$T`.min(`?$T`).max(`?$T`)"),
    ("$T", "`$T`.clamp(3, 100)"),
    ("$T", "`$T`.rotate_left(`?u32`)"),
    ("$T", "`$T`.rotate_right(`?u32`)"),
    ("$T", "`$T`.abs_diff(`?$T`) as $T"),
    ("$S", "`$S`.wrapping_abs()"),
    ("$S", "`$S`.signum()"),
    ("$T", "`$S`.unsigned_abs() as $T"),
    ("$N", "`$N`.div_ceil(DIVISOR)"),
    ("$T", "(`$U`.count_ones() + `$U`.leading_zeros() * `$U`.trailing_zeros()) as $T"),
    ("$T", "`Option<$T>`.unwrap_or(`?$T`)"),
    ("$T", "`Result<$T, u8>`.unwrap_or_else(|`+u8`| `^` `*` `|` `?$T`)"),
    ("$T", "`($T, bool)`.0"),
    ("$T", "`*` `Array<$T>`.get(INDEX)"),
    ("$T", "`*` `Array<$T>`.freeze(vm)[INDEX]"),
    ("$T", "`Point`.half as $T"),
    ("$T", "`*` `Gc<Base>`.step(vm, `?i64`) as $T"),
    ("$T", "`Gc<Base>`.count.get() as $T"),
    // The left operand is read before the right one assigns it.
    ("$T", "`!$T` ARITHMETIC { `!$T` = `?$T`; `$T` }"),
    ("bool", "`$T` COMPARISON `?$T`"),
    ("bool", "`$T` COMPARISON `?$T`"),
    ("bool", "`f64` COMPARISON `f64`"),
    ("bool", "`char` COMPARISON `char`"),
    ("bool", "`bool` && `bool` || `bool`"),
    ("bool", "`bool` || !`bool` && `bool`"),
    ("bool", "`bool` ^ `bool` & `bool`"),
    ("bool", "`*` `Option<$T>` == `Option<$T>`"),
    ("bool", "`*` `Shape` != `Shape`"),
    ("bool", "`*` `($T, bool)` == `($T, bool)`"),
    ("bool", "`*` `Gc<Base>` == `Gc<Base>`"),
    ("bool", "`Gc<Base>`.is::<Derived>()"),
    ("bool", "(`$T` RANGE `$T`).contains(&`$T`)"),
    ("bool", "matches!(`Option<$T>`, Some(`+$T`) if `^` `*` `|` `bool`)"),
    ("bool", "`Option<$T>`.is_none_or(|`+$T`| `^` `*` `|` `bool`)"),
    ("bool", "`$N`.is_power_of_two() | `$N`.is_multiple_of(`?$N`)"),
    ("bool", "`f64`.is_finite()"),
    ("f64", "`f64` + `f64` * `f64`"),
    ("f64", "`f64` DIVISION `f64` - `f64`"),
    ("f64", "-`f64`.floor()"),
    ("f64", "`f64`.abs().sqrt().ceil()"),
    ("f64", "`$T` as f64"),
    ("f64", "`Value`.as_float().unwrap_or(0.5)"),
    ("char", "char::from(`u8`)"),
    ("Option<$T>", "None::<$T>"),
    ("Option<$T>", "`$T`.checked_BASIC(`?$T`)"),
    ("Option<$T>", "`$T`.checked_div(`?$T`)"),
    ("Option<$T>", "`$T`.checked_rem(`?$T`)"),
    ("Option<$T>", "`$T`.checked_shl(`?u32`)"),
    ("Option<$T>", "`$T`.checked_neg()"),
    ("Option<$T>", "`$T`.checked_pow(`u32` % 5)"),
    ("Option<$T>", "`bool`.then_some(`$T`)"),
    ("Option<$T>", "`bool`.then(|| `*` `|` `$T`)"),
    ("Option<$T>", "$T::try_from(`$U`).ok()"),
    ("Option<$T>", "`Option<$U>`.and_then(|`+$U`| `^` `*` `|` `Option<$T>`)"),
    ("Option<$T>", "`Option<$T>`.or(`Option<$T>`)"),
    ("Option<$T>", "`Result<$T, u8>`.ok()"),
    ("Option<$T>", "`Value`.as_int().map(|int| int as $T)"),
    ("Option<$T>", "`&`.map(|int| int as $T)"),
    ("Option<$T>", "`&`.map(|int| int as $T)"),
    ("Result<$T, u8>", "`Option<$T>`.ok_or(`u8`)"),
    ("Result<$T, u8>", "`Result<$U, u8>`.map(|`+$U`| `^` `*` `|` `$T`)"),
    ("Result<$T, u8>", "`Result<$T, u8>`.map_err(|`+u8`| `^` `*` `|` `u8`)"),
    ("($T, bool)", "`$T`.overflowing_BASIC(`?$T`)"),
    ("Point", "Point { wide: `?i64`, ..`Point` }"),
    ("Point", "`Point`.turned(`?i16`)"),
    ("Shape", "Shape::Empty"),
    ("Shape", "Shape::Round(`f64`)"),
    ("Shape", "Shape::Placed { shown: `bool`, at: `Point` }"),
    ("Shape", "`Gc<Base>`.shape.get()"),
    ("Shape", "`*` `Array<Shape>`.get(INDEX)"),
    ("Level", "if `bool` { Level::Low } else { Level::High }"),
    ("Value", "Value::from_float(`f64`)"),
    (
        "Gc<Base>",
        "vm.alloc(Derived { small: Field::new(`?u8`), base: Base { base: Object::NEW, fixed: `?i32`, count: Field::new(`?i64`), shape: Field::new(`Shape`) }, other: Field::new(Some(`Gc<Base>`)) }).upcast::<Base>()",
    ),
    (
        "Gc<Base>",
        "`Gc<Base>`.downcast::<Derived>().and_then(|derived| derived.other.get()).unwrap_or(`Gc<Base>`)",
    ),
    ("Array<$T>", "`*` `Array<$T>`.resized(vm, INDEX, `?$T`).resized(vm, 3, `?$T`)"),
    ("Array<$T>", "Array::from_fn(vm, 3, `$T`, |`+usize`| `^` `*` `|` `?$T`)"),
];

/// Statements, in which `$X` is any type. The variables of a `let` stay in scope.
pub const STATEMENTS: &[&str] = &[
    "let `+$X` = `$X`; `^`",
    "let `+mut $X` = `$X`; `^`",
    "let `+mut $T`: $T = `?$T`; `^`",
    "let (`+mut $T`, `+bool`) = `($T, bool)`; `^`",
    "let Point { small: `+u8`, wide: `+mut i64`, .. } = `Point`; `^`",
    "let `+$X`: $X = { let UNIQUE; if `bool` { UNIQUE = `$X`; } else { `;` UNIQUE = `$X`; } UNIQUE }; `^`",
    "`!$X` = `?$X`;",
    "`!$T` ARITHMETIC= `?$T`;",
    "`!$T` SHIFT= `$U`;",
    "`!$T` DIVISION= DIVISOR;",
    "(`!$T`, `!$U`) = (`?$T`, `?$U`);",
    "(`!$T`, _) = `($T, bool)`;",
    "`!Point`.half ARITHMETIC= `?i16`;",
    "`!($T, bool)`.0 = `?$T`;",
    "`*` `Array<$T>`.set(vm, INDEX, `?$T`);",
    "`*` `Array<Shape>`.set(vm, INDEX, `Shape`);",
    "`*` `Gc<Base>`.count.set(vm, `?i64`);",
    "`*` `Gc<Base>`.shape.set(vm, `Shape`);",
    "if `bool` { `;` }",
    "if `bool` { `;` } else { `;` }",
    "if `bool` { `;` `@` }",
    "'UNIQUE: { let Some(`+$T`) = `Option<$T>` else { `;` break 'UNIQUE; }; `^` `;` }",
    "{ let from = `$T`; `'`: for `+$T` in (from RANGE from.saturating_add(4))ADAPTER { `^` `;` } }",
    "`'`: for (`+usize`, `+$T`) in (`$T` % 3 RANGE 4)ADAPTER.enumerate() { `^` `;` }",
    "`'`: for `+$T` in ($T::MAX - 2 RANGE $T::MAX)ADAPTER { `^` `;` }",
    "`'`: for `+$T` in `Array<$T>`.freeze(vm).iter().copied() { `^` `;` }",
    "{ let mut left = 3; `'`: while left > 0 && `bool` { `^` left -= 1; if `bool` { continue; } `;` } }",
    "{ let mut left = `u8` % 4; `'`: while let Some(less) = left.checked_sub(1) { `^` left = less; `;` if `bool` { break; } } }",
    "each(`u8` % 3, |`+u8`| { `^` `|` `;` });",
];
