//! Resume data: how an exit gets from the values that compiled code has to those that its site needs.
//!
//! A recipe is a few steps of straight-line code: the sums, comparisons, allocations and stores
//! that the fast path has put off. It refers to its inputs by position, so most guards of a region
//! share one of a few recipes. The deoptimiser runs it, and a bridge starts with it.

use super::Optimiser;
use super::fold::{ADD, XOR};
use super::state::Val;
use super::virtuals::Virtual;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{BlockId, Var, Vars};
use tracewright_ir::jitcode::{Code, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// Few recipes have more steps or inputs.
const USUAL_SIZE: usize = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Constant(u64, Kind),
    Input(u32),
    Step(u32),
}

/// Straight-line code that an exit runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    inputs: Vec<Kind>,
    steps: Vec<(Op, smallvec::SmallVec<[Source; 3]>)>,
    outputs: Vec<Source>,
}

/// Hashing the operations would take longer than the comparisons that it saves.
impl std::hash::Hash for Recipe {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let operands = self.steps.iter().filter_map(|step| step.1.last());
        for source in operands.chain(&self.outputs) {
            hasher.write_u64(match *source {
                Source::Constant(bits, _) => bits,
                Source::Input(at) => !u64::from(at),
                Source::Step(at) => u64::from(at) << 32,
            });
        }
    }
}

impl Recipe {
    /// Runs it in any domain, and returns its outputs.
    pub fn run<T: Copy, Context>(
        &self,
        context: &mut Context,
        inputs: &[T],
        constant: impl Fn(&mut Context, u64, Kind) -> T,
        step: impl Fn(&mut Context, Op, &[T]) -> T,
    ) -> Vec<T> {
        let mut results = Vec::with_capacity(self.steps.len());
        let get = |context: &mut Context, results: &[T], source: &Source| match *source {
            Source::Constant(bits, kind) => constant(context, bits, kind),
            Source::Input(at) => inputs[at as usize],
            Source::Step(at) => results[at as usize],
        };
        for (op, sources) in &self.steps {
            let args: smallvec::SmallVec<[T; 3]> =
                sources.iter().map(|source| get(context, &results, source)).collect();
            results.push(step(context, *op, &args));
        }
        self.outputs.iter().map(|source| get(context, &results, source)).collect()
    }

    /// Appends it to `block`, whose parameters become its inputs.
    pub(crate) fn replay(&self, code: &mut Code, block: BlockId) -> Vec<Var> {
        let inputs: Vec<Var> =
            self.inputs.iter().map(|&kind| code.new_param(block, kind)).collect();
        self.run(code, &inputs, Code::constant, |code, op, args| {
            let results = code.push(block, op, args, op.result_kind().as_slice(), Span::default());
            // Nothing refers to the result of a store.
            results.first().copied().unwrap_or_else(|| args[0])
        })
    }

    /// Its steps and outputs, given the names of its inputs.
    pub(super) fn describe(&self, inputs: &[String]) -> String {
        let name = |source: &Source| match *source {
            Source::Constant(bits, Kind::Word) => (bits as i64).to_string(),
            Source::Constant(bits, Kind::Float) => Scalar::F64.show(bits),
            Source::Input(at) => inputs[at as usize].clone(),
            Source::Step(at) => format!("t{at}"),
        };
        let names = |sources: &[Source]| sources.iter().map(name).collect::<Vec<_>>().join(", ");
        let steps = self.steps.iter().enumerate().map(|(at, (op, args))| {
            let result = op.result_kind().map(|_| format!("t{at} = ")).unwrap_or_default();
            format!("{result}{op} {}", names(args)).trim_end().to_owned() + "; "
        });
        format!("{}({})", steps.collect::<String>(), names(&self.outputs))
    }
}

struct Builder<'o, 'a> {
    optimiser: &'o Optimiser<'a>,
    recipe: Recipe,
    inputs: Vars,
    sources: FxHashMap<Val, Source>,
    unwritten: Vec<(Source, Rc<Virtual>)>,
}

impl Optimiser<'_> {
    /// A recipe for `state`, and its inputs. `known` is a value and what it is when the exit is taken.
    pub(super) fn recipe(
        &mut self,
        state: &[Val],
        known: Option<(Val, i64)>,
    ) -> (Arc<Recipe>, Vars) {
        let mut sources = FxHashMap::with_capacity_and_hasher(USUAL_SIZE, Default::default());
        sources.extend(known.map(|(val, value)| (val, Source::Constant(value as u64, Kind::Word))));
        let mut builder = Builder {
            optimiser: self,
            recipe: Recipe {
                inputs: Vec::with_capacity(USUAL_SIZE),
                steps: Vec::with_capacity(USUAL_SIZE),
                outputs: Vec::new(),
            },
            inputs: Vars::new(),
            sources,
            unwritten: Vec::new(),
        };
        builder.recipe.outputs = state.iter().map(|&val| builder.source(val)).collect();
        while let Some((address, object)) = builder.unwritten.pop() {
            for cell in object.unstored() {
                let value = builder.source(cell.value);
                builder.step(
                    Op::Store(cell.access),
                    &[address, Source::Constant(cell.index, Kind::Word), value],
                );
            }
        }
        let Builder { recipe, inputs, .. } = builder;
        let shared = self.recipes.get(&recipe).cloned().unwrap_or_else(|| {
            let new = Arc::new(recipe.clone());
            self.recipes.insert(new.clone());
            new
        });
        (shared, inputs)
    }
}

impl Builder<'_, '_> {
    fn step(&mut self, op: Op, args: &[Source]) -> Source {
        if let [Source::Constant(a, _), Source::Constant(b, _)] = *args
            && let Some(bits) = op.fold(a, b)
        {
            return Source::Constant(bits, Kind::Word);
        }
        self.recipe.steps.push((op, smallvec::SmallVec::from_slice(args)));
        Source::Step(self.recipe.steps.len() as u32 - 1)
    }

    fn input(&mut self, var: Var) -> Source {
        self.inputs.push(var);
        self.recipe.inputs.push(self.optimiser.out.kind(var));
        Source::Input(self.inputs.len() as u32 - 1)
    }

    fn source(&mut self, val: Val) -> Source {
        let optimiser = self.optimiser;
        let val = optimiser.resolve(val);
        if let Some(bits) = val.bits() {
            return Source::Constant(bits, optimiser.out.kind(val.base));
        } else if let Some(&known) = self.sources.get(&val) {
            return known;
        }
        // A condition is put off too, so that it need never leave the flags.
        let is_cheap = |&(op, [_, last]): &(Op, [Val; 2])| {
            (op == XOR && optimiser.negated(val).is_some())
                || (op == Op::Prim(Prim::Lt, Scalar::U64) && last.bits().is_some())
        };
        let sum = (val.offset != 0).then(|| (ADD, [val.base.into(), Val::word(val.offset)]));
        let source =
            if let Some((op, args)) = sum.or_else(|| optimiser.definition(val).filter(is_cheap)) {
                let args = args.map(|arg| self.source(arg));
                self.step(op, &args)
            } else if let Some((kind, number)) = optimiser.state.unboxed(val) {
                let number = self.source(number);
                self.step(Op::Box(kind), &[number])
            } else if let Some(object) = optimiser.state.virtual_object(val) {
                let len = object.len.map(|len| Source::Constant(len, Kind::Word));
                let address = match object.allocation {
                    Some(op) => self.step(op, len.as_slice()),
                    None => self.input(val.base),
                };
                self.unwritten.push((address, object.clone()));
                address
            } else {
                self.input(val.base)
            };
        self.sources.insert(val, source);
        source
    }
}
