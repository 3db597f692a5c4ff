//! Gives every variable one static type.
//!
//! Each instruction is a task that relates the cells of its operands and result, and that waits
//! while it needs a type that is still unknown. When no task can go on, the solver takes the first
//! of these steps that applies, for the whole program at once, so that order does not matter:
//!
//! 1. Specialise the generic calls whose types are complete.
//! 2. Give each call of a generic function without a full signature its own copy.
//! 3. Infer backwards: a value of unknown type gets the type of the place that it goes to.
//! 4. Make open integer literals `i32`.
//! 5. Specialise the remaining generic calls.

mod calls;
mod cells;
mod conflict;
mod declared;
mod dispatchers;
mod export;
mod factories;
mod failure;
mod lower;
mod members;
mod ops;

use crate::Hierarchy;
use crate::narrow::{Narrowed, Step, narrow};
use crate::typed::{Annotated, InstanceId};
use calls::{PendingCall, Signature};
use cells::{Cell, Cells, Head, Why};
use index_vec::{IndexVec, index_vec};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::{Diagnostic, Sources, Span};
use tracewright_ir::graph::{BlockId, Inst, Var};
use tracewright_ir::{DefId, FuncId, Program, Type};

/// An instruction of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Site {
    instance: InstanceId,
    block: BlockId,
    index: usize,
}

#[derive(Clone, Copy)]
enum Task<'a> {
    Op(Site),
    Flow(Cell, Cell, Why<'a>),
    Done,
}

struct Instance {
    function: FuncId,
    signature: Signature,
    /// Its variables' cells are numbered from here.
    first_var: u32,
    parent: Option<InstanceId>,
    depth: usize,
    /// The author's code that it was made for.
    blame: Span,
}

struct Inference<'a> {
    program: &'a Program,
    hierarchy: &'a Hierarchy,
    sources: &'a Sources,
    graphs: &'a IndexVec<FuncId, Option<Narrowed<'a>>>,
    cells: Cells<'a>,
    /// For each method name, the types that define it, by name.
    methods: FxHashMap<&'a str, IndexMap<&'a str, FuncId>>,
    dispatchers: FxHashMap<FuncId, FuncId>,
    instances: IndexVec<InstanceId, Instance>,
    /// Instances whose instructions have not been looked at.
    fresh: std::collections::VecDeque<InstanceId>,
    specialised: FxHashMap<(FuncId, Vec<u64>), InstanceId>,
    pending_calls: Vec<PendingCall>,
    factories: IndexVec<FuncId, bool>,
    /// The instance that each call site uses for each function that it can call.
    callees: FxHashMap<(Site, FuncId), Option<InstanceId>>,
    /// The cell of each field whose type is inferred once for the whole program.
    field_cells: FxHashMap<(DefId, usize, usize), Cell>,
    tasks: Vec<Task<'a>>,
    errors: Vec<Diagnostic>,
    /// The number of instructions in the program.
    size: usize,
    /// A limit on specialisation was hit, so no more are made.
    exhausted: bool,
}

/// Returns nothing if the program is too large or its types are infinite.
pub(crate) fn infer(
    mut program: Program,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Annotated> {
    declared::complete(&mut program, diagnostics);
    let hierarchy = Hierarchy::of(&program);
    let dispatchers = dispatchers::add(&mut program, &hierarchy);
    let graphs = program.functions.iter().map(|function| function.flow().map(narrow)).collect();
    let mut inference = Inference {
        program: &program,
        hierarchy: &hierarchy,
        sources,
        graphs: &graphs,
        cells: Cells::new(&program, &hierarchy),
        methods: members::method_table(&program),
        dispatchers,
        instances: IndexVec::new(),
        fresh: Default::default(),
        specialised: FxHashMap::default(),
        pending_calls: Vec::new(),
        factories: factories::find(&program),
        callees: FxHashMap::default(),
        field_cells: FxHashMap::default(),
        tasks: Vec::new(),
        errors: Vec::new(),
        size: program
            .functions
            .iter()
            .flat_map(|f| f.flow())
            .map(|f| f.graph.insts().count())
            .sum(),
        exhausted: false,
    };
    inference.solve_program();
    inference.report_conflicts();
    // Calls that were refused a specialisation have no types, so what follows would be noise.
    let exported = if inference.exhausted { None } else { inference.export() };
    diagnostics.append(&mut inference.errors);
    let (types, instances) = exported?;
    let constructed = index_vec![false; program.defs.len()];
    Some(Annotated { program, hierarchy, types, instances, constructed })
}

impl<'a> Inference<'a> {
    fn solve_program(&mut self) {
        let functions = &self.program.functions;
        for id in functions.indices() {
            if !self.is_generic(id) {
                self.plain_instance(id);
            }
        }
        self.solve();
        // A generic function that nothing calls is checked as far as it goes without its types.
        let mut used = index_vec![false; functions.len()];
        self.instances.iter().for_each(|instance| used[instance.function] = true);
        for (id, function) in functions.iter_enumerated() {
            if !used[id] && self.sources.is_authors(function.span) && !function.name.contains('$') {
                let signature = self.signature(id, Vec::new(), function.span);
                self.new_instance(id, signature, None, function.span);
            }
        }
        self.solve();
    }

    fn solve(&mut self) {
        loop {
            self.run_tasks();
            let progress = self.specialise_complete_calls()
                || self.specialise_calls(|inference, call| inference.has_open_signature(call))
                || self.infer_backwards()
                || self.cells.default_integers()
                || self.specialise_calls(|_, _| true);
            if !progress {
                return;
            }
        }
    }

    fn run_tasks(&mut self) {
        loop {
            if let Some(task) = self.cells.woken.pop_front() {
                self.run(task);
            } else if let Some(instance) = self.fresh.pop_front() {
                self.start(instance);
            } else {
                return;
            }
        }
    }

    fn start(&mut self, instance: InstanceId) {
        let Some(narrowed) = self.graph(instance) else { return };
        for (block, data) in narrowed.graph.blocks.iter_enumerated() {
            for index in 0..data.insts.len() {
                self.spawn(Task::Op(Site { instance, block, index }));
            }
            self.terminator(instance, &data.end);
        }
    }

    fn spawn(&mut self, task: Task<'a>) {
        self.tasks.push(task);
        self.run(self.tasks.len() as u32 - 1);
    }

    fn run(&mut self, id: u32) {
        let awaited = match self.tasks[id as usize] {
            Task::Done => return,
            Task::Op(site) => self.operation(site),
            Task::Flow(source, destination, why) if self.cells.flow(source, destination, why) => {
                vec![]
            }
            Task::Flow(source, destination, _) if self.cells.head(source) == Head::Unknown => {
                vec![source, destination]
            }
            Task::Flow(source, ..) => vec![source],
        };
        if awaited.is_empty() {
            self.tasks[id as usize] = Task::Done;
        } else if awaited.iter().any(|&cell| self.cells.is_lost(cell)) {
            self.spread_doubt(self.tasks[id as usize]);
        }
        awaited.into_iter().for_each(|cell| self.cells.watch(cell, id));
    }

    /// `task` waits for a type that an error hides, so it hides the types that it would decide.
    fn spread_doubt(&mut self, task: Task<'a>) {
        match task {
            Task::Op(site) => {
                let (args, result) = self.operands(site);
                args.into_iter().chain([result]).for_each(|cell| self.cells.doubt(cell));
            }
            Task::Flow(source, destination, _) if self.cells.is_lost(source) => {
                self.cells.doubt(destination)
            }
            _ => {}
        }
    }

    fn flow(&mut self, source: Cell, destination: Cell, why: Why<'a>) {
        self.spawn(Task::Flow(source, destination, why));
    }

    fn infer_backwards(&mut self) -> bool {
        let mut pairs = Vec::new();
        for index in 0..self.tasks.len() {
            match self.tasks[index] {
                Task::Flow(source, destination, why) => pairs.push((source, destination, why)),
                Task::Op(site) => pairs.extend(self.operand_pairs(site).into_iter().flatten()),
                Task::Done => {}
            }
        }
        pairs.retain(|&(unknown, _, _)| {
            self.cells.head(unknown) == Head::Unknown && !self.cells.is_lost(unknown)
        });
        let mut feeders: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
        for (index, &(_, known, _)) in pairs.iter().enumerate() {
            feeders.entry(self.cells.root(known)).or_default().push(index);
        }
        // Follows chains of unknown values a layer at a time. A value that goes to several places
        // gets the most derived of their classes.
        let mut layer: Vec<usize> = (0..pairs.len()).collect();
        let mut progress = false;
        while !layer.is_empty() {
            layer.retain(|&at| !matches!(self.cells.head(pairs[at].1), Head::Unknown | Head::Null));
            layer.sort_by_cached_key(|&at| match self.cells.head(pairs[at].1) {
                Head::Object(class) => {
                    let depth = self.program.ancestors(class).count();
                    (std::cmp::Reverse(depth), self.program.defs[class].name.as_str())
                }
                _ => (std::cmp::Reverse(0), ""),
            });
            for at in std::mem::take(&mut layer) {
                let (unknown, known, why) = pairs[at];
                if self.cells.head(unknown) == Head::Unknown {
                    layer.extend(feeders.get(&self.cells.root(unknown)).into_iter().flatten());
                    self.cells.flow(known, unknown, why);
                    progress = true;
                }
            }
        }
        progress
    }

    fn graph(&self, instance: InstanceId) -> Option<&'a Narrowed<'a>> {
        self.graphs[self.instances[instance].function].as_ref()
    }

    fn inst(&self, site: Site) -> &'a Inst<Step<'a>> {
        let narrowed = self.graph(site.instance).expect("a site is in a graph");
        &narrowed.graph.blocks[site.block].insts[site.index]
    }

    fn cell(&self, instance: InstanceId, var: Var) -> Cell {
        Cell(self.instances[instance].first_var + var.index() as u32)
    }

    /// The cells of the operands, and the cell of the result.
    fn operands(&self, site: Site) -> (Vec<Cell>, Cell) {
        let inst = self.inst(site);
        let args = inst.args.iter().map(|&arg| self.cell(site.instance, arg)).collect();
        (args, self.cell(site.instance, inst.results[0]))
    }

    /// `span`, unless that is in the toolkit's code: then the author's call of that code.
    fn blame(&self, instance: InstanceId, span: Span) -> Span {
        if self.sources.is_authors(span) { span } else { self.instances[instance].blame }
    }

    /// A cell for a type that is written in the body of `instance`.
    fn written(&mut self, instance: InstanceId, ty: &Type, span: Span) -> Cell {
        let arguments = self.instances[instance].signature.type_args.clone();
        self.instantiate(ty, &arguments, span)
    }
}
