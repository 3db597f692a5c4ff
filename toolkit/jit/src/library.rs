//! The routines of the image, each with the machine code that a call to it runs.

use crate::helpers;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use tracewright_ir::graph::{BlockId, Liveness, Var};
use tracewright_ir::jitcode::{Code, Image, Routine, RoutineId};
use tracewright_runtime::glue::{STANDARD_SHIMS, Status};
use tracewright_runtime::{Fault, Program, Vm};

/// Code that runs a routine. It is told which, so that one stub can stand for all that await
/// compilation. A shim takes no second argument, which the C calling convention allows.
pub(crate) type RoutineFn = unsafe extern "C" fn(&Vm, u32) -> Status;

/// An instruction of a routine, or one past a block's last for its terminator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub routine: RoutineId,
    pub block: BlockId,
    pub index: usize,
}

type Live = Rc<[Var]>;

pub(crate) struct Library {
    pub image: Image,
    pub has_quasi_fields: bool,
    /// Compiled code calls through these cells.
    pub addresses: IndexVec<RoutineId, Cell<usize>>,
    liveness: IndexVec<RoutineId, OnceCell<Liveness>>,
    live: RefCell<FxHashMap<(Position, bool), Live>>,
}

fn stub() -> usize {
    helpers::compile_and_call as RoutineFn as usize
}

impl Library {
    pub fn load(program: &Program) -> Result<Library, Fault> {
        let image = Image::decode(program.image)
            .map_err(|error| Fault::new(format!("the jitcodes are damaged: {error}")))?;
        let shims: FxHashMap<_, _> =
            STANDARD_SHIMS.iter().chain(program.shims).map(|shim| (shim.name, shim)).collect();
        let address =
            |routine: &Routine| match routine.shim.as_ref().map(|name| shims.get(name.as_str())) {
                None => Ok(stub()),
                Some(Some(shim)) if shim.signature == routine.signature => Ok(shim.call as usize),
                Some(Some(_)) => Err(Fault::new(format!(
                    "the native `{}` is declared with other types than it has",
                    routine.name
                ))),
                Some(None) => Err(Fault::new(format!("this VM has no native `{}`", routine.name))),
            };
        let addresses = image
            .routines
            .iter()
            .map(|routine| address(routine).map(Cell::new))
            .collect::<Result<_, _>>()?;
        let liveness = image.routines.iter().map(|_| OnceCell::new()).collect();
        let has_quasi_fields = image.places.contains(&Some(tracewright_ir::Changes::Rarely));
        Ok(Library { image, has_quasi_fields, addresses, liveness, live: RefCell::default() })
    }

    pub fn routine(&self, id: RoutineId) -> &Routine {
        &self.image.routines[id]
    }

    pub fn code(&self, id: RoutineId) -> &Code {
        self.routine(id).code.as_ref().expect("only a routine with jitcode gets a frame")
    }

    pub fn has_machine_code(&self, id: RoutineId) -> bool {
        self.addresses[id].get() != stub()
    }

    pub fn forget_flow_shims(&self) {
        let routines = self.image.routines.iter().zip(&self.addresses);
        routines
            .filter(|(routine, _)| routine.code.is_some())
            .for_each(|(_, address)| address.set(stub()));
    }

    /// The variables that a frame at `at` still needs. If it is `calling`, that is after the call.
    pub fn live(&self, at: Position, calling: bool) -> Live {
        let compute = || {
            let graph = &self.code(at.routine).graph;
            let liveness = self.liveness[at.routine].get_or_init(|| Liveness::of(graph));
            let mut live = liveness.before(graph, at.block, at.index + usize::from(calling));
            live.retain(|var| {
                !calling || !graph.blocks[at.block].insts[at.index].results.contains(var)
            });
            live.into()
        };
        self.live.borrow_mut().entry((at, calling)).or_insert_with(compute).clone()
    }
}
