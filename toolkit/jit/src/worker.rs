//! The thread that optimises and compiles, one task at a time and in order.

use crate::backend::{Backend, Job, MachineCode};
use crate::opt::{self, Optimised};
use crate::world::Surroundings;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use tracewright_ir::jitcode::Code;

pub(crate) enum Task {
    Optimise(Code, Surroundings),
    Compile(Box<Job>),
}

pub(crate) enum Product {
    Optimised(Optimised),
    Compiled(Result<MachineCode, String>),
    /// Nobody wanted it any more by the time its turn came.
    Skipped,
}

impl Task {
    pub fn perform(self, backend: &mut Backend) -> (Product, Duration) {
        let started = Instant::now();
        let product = match self {
            Task::Optimise(code, world) => Product::Optimised(opt::optimise(code, &world)),
            Task::Compile(job) => Product::Compiled(backend.compile(&job)),
        };
        (product, started.elapsed())
    }
}

/// The thread ends when this is dropped.
pub(crate) struct Worker {
    tasks: Sender<(Task, Arc<AtomicBool>)>,
    products: Receiver<(Product, Duration)>,
    has_finished: Arc<AtomicBool>,
}

impl Worker {
    pub fn start() -> Option<Worker> {
        let ((tasks, queued), (finished, products)) =
            (channel::<(Task, Arc<AtomicBool>)>(), channel());
        let (mut backend, has_finished) = (Backend::new().ok()?, Arc::new(AtomicBool::new(false)));
        let flag = has_finished.clone();
        let work = move || {
            _ = queued.iter().try_for_each(|(task, is_retired)| {
                let product = if is_retired.load(Ordering::Relaxed) {
                    (Product::Skipped, Duration::ZERO)
                } else {
                    task.perform(&mut backend)
                };
                finished.send(product).ok().map(|()| flag.store(true, Ordering::Release))
            });
        };
        let thread = std::thread::Builder::new().name("jit".into()).stack_size(64 << 20);
        thread.spawn(work).ok().map(|_| Worker { tasks, products, has_finished })
    }

    /// Gives the task back if the thread has ended.
    pub fn send(&self, task: Task, is_retired: Arc<AtomicBool>) -> Option<Task> {
        self.tasks.send((task, is_retired)).err().map(|error| error.0.0)
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        self.has_finished.load(Ordering::Relaxed)
    }

    pub fn finished(&self) -> impl Iterator<Item = (Product, Duration)> {
        self.has_finished.swap(false, Ordering::Acquire);
        self.products.try_iter()
    }
}
