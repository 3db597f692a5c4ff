//! The thread that optimises and compiles, one task at a time and in order.

use crate::backend::{Backend, Job, MachineCode};
use crate::opt::{self, Optimised};
use crate::world::Surroundings;
use std::cell::Cell;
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
    lag: Option<Lag>,
}

struct Lag {
    visits: u32,
    waited: Cell<u32>,
    /// Tasks whose products have not been taken in.
    open: Cell<usize>,
}

impl Worker {
    pub fn start(lag: Option<u32>) -> Option<Worker> {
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
        let lag = lag.map(|visits| Lag { visits, waited: 0.into(), open: 0.into() });
        thread.spawn(work).ok().map(|_| Worker { tasks, products, has_finished, lag })
    }

    /// Gives the task back if the thread has ended.
    pub fn send(&self, task: Task, is_retired: Arc<AtomicBool>) -> Option<Task> {
        if let Some(lag) = &self.lag {
            lag.open.set(lag.open.get() + 1);
            self.has_finished.store(true, Ordering::Relaxed);
        }
        self.tasks.send((task, is_retired)).err().map(|error| error.0.0)
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        self.has_finished.load(Ordering::Relaxed)
    }

    pub fn finished(&self) -> impl Iterator<Item = (Product, Duration)> {
        let (mut awaited, is_prompt) = (None, self.lag.is_none());
        match &self.lag {
            Some(lag) if lag.open.get() > 0 => {
                lag.waited.set(lag.waited.get() + 1);
                if lag.waited.get() >= lag.visits {
                    lag.waited.set(0);
                    lag.open.set(lag.open.get() - 1);
                    awaited = self.products.recv().ok();
                }
            }
            _ => _ = self.has_finished.swap(false, Ordering::Acquire),
        }
        awaited.into_iter().chain(is_prompt.then(|| self.products.try_iter()).into_iter().flatten())
    }
}
