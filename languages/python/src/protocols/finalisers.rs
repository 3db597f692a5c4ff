//! `__del__`, the callbacks of weak references, and closing generators that are dropped half run.
//!
//! They run when another such object is made, in `gc.collect()`, and at exit. None of those is in the
//! middle of an operation that takes its objects to be unchanged.

use crate::interpreter::generators::Generator;
use crate::prelude::*;
use crate::space::Special;

impl Py<'_> {
    /// To be called on each new instance.
    pub fn adopt<T: Class>(self, instance: Gc<T>) -> Value {
        if self.special_method(instance.boxed(), Special::Del).is_some() {
            self.finalise_later(instance);
        }
        instance.boxed()
    }

    pub fn finalise_later<T: Class>(self, object: Gc<T>) {
        self.run_finalisers();
        self.vm.finalise_later(object);
    }

    /// Says whether there were any.
    pub fn run_finalisers(self) -> bool {
        if self.tables.is_finalising.replace(true) {
            return false;
        }
        let (mut any, handling) = (false, self.handling.get());
        self.handling.set(self.vm, self.none);
        while let Some(object) = self.vm.next_to_finalise() {
            any = true;
            let (result, place) =
                match (object.downcast::<Generator>(), self.special_method(object, Special::Del)) {
                    (Some(generator), _) => (generator.close(self), ("closing generator", object)),
                    (_, Some(method)) => {
                        (self.call_found(method, object, &[]), ("calling deallocator", method))
                    }
                    _ => continue,
                };
            if let Err(raised) = result {
                self.report_ignored(
                    raised,
                    &format!("while {} {}", place.0, self.show(place.1).unwrap_or_default()),
                );
            }
        }
        any |= crate::modules::weakref::run_callbacks(self, false);
        self.handling.set(self.vm, handling);
        self.tables.is_finalising.set(false);
        any
    }

    /// `gc.collect()`.
    pub fn collect_garbage(self) {
        self.vm.collect();
        if self.run_finalisers() {
            self.vm.collect();
            self.run_finalisers();
        }
    }

    /// Prints an exception that has nowhere to go.
    pub fn report_ignored(self, raised: Raised, when: &str) {
        _ = self.write_to("stderr", format!("Exception ignored {when}:\n").as_bytes());
        crate::run::print_exception(self, raised);
    }
}
