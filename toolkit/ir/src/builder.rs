//! Builds untyped programs from Rust.
//!
//! ```
//! use tracewright_ir::{Prim, Program};
//!
//! let mut program = Program::default();
//! let double = program.declare("double");
//! program.define(double, ["x"], |f, [x]| {
//!     let sum = f.prim(Prim::Add, [x, x]);
//!     f.ret(sum);
//! });
//! assert!(program.to_string().contains("add x, x"));
//! ```

use crate::graph::{BlockId, ENTRY, Edge, Flow, Inst, Terminator, Var};
use crate::*;
use tracewright_diagnostics::Span;

impl Field {
    /// An immutable field whose type is inferred.
    pub fn new(name: &str) -> Field {
        Field { name: name.into(), ty: Type::Infer, changes: None, span: Span::default() }
    }

    /// A mutable field whose type is inferred.
    pub fn mutable(name: &str) -> Field {
        Field { changes: Some(Changes::Freely), ..Field::new(name) }
    }
}

impl Program {
    /// Adds a class that extends `parent`.
    pub fn class(&mut self, name: &str, parent: Option<DefId>, fields: &[Field]) -> DefId {
        self.add_def(name, DefKind::Class(parent), &[("", fields)])
    }

    /// Adds a struct.
    pub fn structure(&mut self, name: &str, fields: &[Field]) -> DefId {
        self.add_def(name, DefKind::Struct, &[("", fields)])
    }

    /// Adds an enum, given the name and fields of each variant.
    pub fn enumeration(&mut self, name: &str, variants: &[(&str, &[Field])]) -> DefId {
        self.add_def(name, DefKind::Enum(default_tag_type(variants.len())), variants)
    }

    fn add_def(&mut self, name: &str, kind: DefKind, variants: &[(&str, &[Field])]) -> DefId {
        let variants = variants.iter().zip(0..);
        self.defs.push(TypeDef {
            name: name.into(),
            kind,
            flags: DefFlags::default(),
            params: Vec::new(),
            variants: variants
                .map(|(&(name, fields), tag)| Variant {
                    name: name.into(),
                    tag,
                    fields: fields.into(),
                })
                .collect(),
            span: Span::default(),
        })
    }

    /// Adds a function, to be [defined](Program::define) later. `main` is the entry point, and
    /// `T::m` is a method.
    pub fn declare(&mut self, name: &str) -> FuncId {
        let flags = FuncFlags { entry: name == "main", ..FuncFlags::default() };
        self.functions.push(Function { name: name.into(), flags, ..Function::default() })
    }

    /// Adds a native, which the VM's host supplies under this name.
    pub fn native(&mut self, name: &str, params: &[Type], result: Type) -> FuncId {
        let declared = |ty| Declared { ty, span: Span::default() };
        self.functions.push(Function {
            name: name.into(),
            params: params.iter().cloned().map(declared).collect(),
            result: declared(result),
            body: Body::Native { has_vm: true },
            ..Function::default()
        })
    }

    /// The [standard native](crate::standard) called `name`, if there is one.
    pub fn standard_native(&mut self, name: &str) -> Option<FuncId> {
        let native = standard::native(name)?;
        let declared = self.functions.position(|function| function.name == name);
        Some(declared.unwrap_or_else(|| self.functions.push(native)))
    }

    /// Gives `function` these parameters and the body that `build` makes.
    pub fn define<const N: usize>(
        &mut self,
        function: FuncId,
        params: [&str; N],
        build: impl FnOnce(&mut GraphBuilder, [Var; N]),
    ) {
        let mut builder = GraphBuilder::default();
        let params = params.map(|name| builder.param(ENTRY, name));
        build(&mut builder, params);
        let function = &mut self.functions[function];
        function.params.resize(N, Declared::default());
        function.body = Body::Flow(builder.flow);
    }
}

/// The type of the tag of an enum that does not state one.
pub fn default_tag_type(variants: usize) -> Scalar {
    if variants <= 256 { Scalar::U8 } else { Scalar::U32 }
}

/// Appends instructions to one block of a graph at a time.
pub struct GraphBuilder {
    /// The graph so far.
    pub flow: FlowGraph,
    /// The block that instructions go into.
    pub current: BlockId,
    /// The place that new instructions are attributed to.
    pub span: Span,
}

impl Default for GraphBuilder {
    fn default() -> Self {
        let mut flow = FlowGraph::default();
        let current = flow.graph.new_block();
        Self { flow, current, span: Span::default() }
    }
}

impl GraphBuilder {
    /// A new block with these parameters.
    pub fn block<const N: usize>(&mut self, label: &str, params: [&str; N]) -> (BlockId, [Var; N]) {
        let block = self.flow.graph.new_block();
        self.flow.labels.insert(block, label.into());
        (block, params.map(|name| self.param(block, name)))
    }

    /// Adds a parameter to `block`. The name may be empty.
    pub fn param(&mut self, block: BlockId, name: &str) -> Var {
        let var = self.flow.graph.new_var();
        self.flow.graph.blocks[block].params.push(var);
        self.name(var, name)
    }

    /// Names `var` for diagnostics and the text form, unless it has a name.
    pub fn name(&mut self, var: Var, name: &str) -> Var {
        if !name.is_empty() {
            self.flow.names.entry(var).or_insert_with(|| (name.into(), self.span));
        }
        var
    }

    /// Goes on in `block`.
    pub fn switch_to(&mut self, block: BlockId) {
        self.current = block;
    }

    /// Appends any operation, and returns its result.
    pub fn op(&mut self, op: Op, args: impl AsRef<[Var]>) -> Var {
        let result = self.flow.graph.new_var();
        let (args, results) = (args.as_ref().into(), [result][..].into());
        self.flow.graph.blocks[self.current].insts.push(Inst {
            op,
            args,
            results,
            span: self.span,
        });
        result
    }

    /// An integer whose type is inferred.
    pub fn int(&mut self, value: impl Into<i128>) -> Var {
        self.op(Op::Const(Literal::Int(value.into(), None)), [])
    }

    /// An integer of type `ty`.
    pub fn typed_int(&mut self, value: impl Into<i128>, ty: Scalar) -> Var {
        self.op(Op::Const(Literal::Int(value.into(), Some(ty))), [])
    }

    /// Constant text.
    pub fn text(&mut self, text: &str) -> Var {
        self.op(Op::Const(Literal::Str(text.into())), [])
    }

    /// `()`.
    pub fn unit(&mut self) -> Var {
        self.op(Op::Tuple, [])
    }

    /// Arithmetic or a comparison.
    pub fn prim(&mut self, prim: Prim, args: impl AsRef<[Var]>) -> Var {
        self.op(Op::Prim(prim), args)
    }

    /// `value` combined with an integer of its own type.
    pub fn prim_int(&mut self, prim: Prim, value: Var, int: impl Into<i128>) -> Var {
        let int = self.int(int);
        self.prim(prim, [value, int])
    }

    /// A new instance of `class`.
    pub fn new_object(&mut self, class: DefId, fields: &[(&str, Var)]) -> Var {
        let (fields, args): (_, Vec<_>) = fields.iter().map(|&(f, v)| (f.to_owned(), v)).unzip();
        self.op(Op::New { class: class.into(), fields }, args)
    }

    /// A field of an object, struct or tuple.
    pub fn get(&mut self, value: Var, field: &str) -> Var {
        self.op(Op::Get(field.into()), [value])
    }

    /// Assigns a mutable field.
    pub fn set(&mut self, object: Var, field: &str, value: Var) {
        self.op(Op::Set(field.into()), [object, value]);
    }

    /// Calls a function.
    pub fn call(&mut self, function: FuncId, args: impl AsRef<[Var]>) -> Var {
        self.op(Op::Call(function, Vec::new()), args)
    }

    /// Calls a method of the first argument.
    pub fn send(&mut self, method: &str, args: impl AsRef<[Var]>) -> Var {
        self.op(Op::CallMethod(method.into(), Vec::new()), args)
    }

    /// Marks the top of the dispatch loop. It must come first in its block.
    pub fn merge_point(&mut self, greens: impl AsRef<[Var]>) {
        self.op(Op::MergePoint { greens: greens.as_ref().len(), lists_reds: false }, greens);
    }

    /// Ends the block in any way.
    pub fn end(&mut self, flow: Flow<Case>, args: &[Var], edges: Vec<Edge>) {
        self.flow.graph.blocks[self.current].end = Terminator::new(flow, args, edges, self.span);
    }

    /// Ends the block with a jump.
    pub fn jump(&mut self, target: BlockId, args: impl AsRef<[Var]>) {
        self.end(Flow::Jump, &[], vec![Edge::new(target, args.as_ref())]);
    }

    /// Ends the block with a two-way branch.
    pub fn branch(&mut self, condition: Var, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        self.end(Flow::Branch, &[condition], vec![then.into(), otherwise.into()]);
    }

    /// Ends the block with a many-way branch.
    pub fn switch(&mut self, value: Var, cases: Vec<(Case, Edge)>, otherwise: impl Into<Edge>) {
        let (cases, mut edges): (_, Vec<_>) = cases.into_iter().unzip();
        edges.push(otherwise.into());
        self.end(Flow::Switch(cases), &[value], edges);
    }

    /// Ends the block by returning `value`.
    pub fn ret(&mut self, value: Var) {
        self.end(Flow::Return, &[value], Vec::new());
    }

    /// Ends the block, and the VM, with a message.
    pub fn panic(&mut self, message: &str) {
        self.end(Flow::Panic(message.into()), &[], Vec::new());
    }
}
