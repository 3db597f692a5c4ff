//! The module `time`. What has to do with dates is in the library's `_dates`, and loaded when it is used.

use crate::prelude::*;
use rustix::time::{ClockId, clock_getres, clock_gettime};
use std::time::{Duration, Instant};

/// A sleep looks for Ctrl-C and `--timeout` this often.
const NAP: Duration = Duration::from_millis(20);

const DATES: &str = "altzone asctime ctime daylight get_clock_info gmtime localtime mktime strftime \
                     strptime struct_time timezone tzname tzset";

const CLOCKS: [(&str, ClockId); 4] = [
    ("CLOCK_REALTIME", ClockId::Realtime),
    ("CLOCK_MONOTONIC", ClockId::Monotonic),
    ("CLOCK_PROCESS_CPUTIME_ID", ClockId::ProcessCPUTime),
    ("CLOCK_THREAD_CPUTIME_ID", ClockId::ThreadCPUTime),
];

#[class]
struct TimeZone {
    base: Obj,
    #[native]
    rules: tz::TimeZone,
}

static TIME_ZONE: TypeDef = TypeDef::sealed(
    "time._Zone",
    &[&[
        // The name is as in `TZ`. One that is not known means UTC.
        def("__new__(cls, name)", |py, a| {
            let rules = match a.given(py, 1) {
                Some(_) => tz::TimeZone::from_posix_tz(&a.text(py, 1)?.lossy()),
                None => tz::TimeZone::local(),
            };
            let rules = rules.unwrap_or_else(|_| tz::TimeZone::utc());
            Ok(py.vm.alloc(TimeZone { base: py.base(&TIME_ZONE), rules }).boxed())
        }),
        // The offset, whether it is summer time, and the abbreviation.
        def("at(self, seconds)", |py, a| {
            let zone = a.this::<TimeZone>();
            let Ok(found) = zone.rules.find_local_time_type(py.to_index(a[1])?) else {
                return Err(py.os_error(&rustix::io::Errno::OVERFLOW.into(), &[]));
            };
            let name = Some(found.time_zone_designation()).filter(|name| !name.is_empty());
            let (offset, is_summer) = (found.ut_offset().into(), found.is_dst().into());
            Ok(py.tuple(&[py.int(offset), py.int(is_summer), py.str(name.unwrap_or("UTC"))]))
        }),
    ]],
);

pub fn install(py: Py, time: Gc<Dict>) -> Raises<()> {
    py.define_functions(time, "time", FUNCTIONS);
    CLOCKS.iter().for_each(|&(name, clock)| time.set_named(py, name, py.int(clock as i64)));
    Ok(())
}

fn nanoseconds(clock: ClockId) -> i64 {
    let now = clock_gettime(clock);
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

fn seconds(clock: ClockId) -> Outcome {
    Ok((nanoseconds(clock) as f64 / 1e9).boxed())
}

fn clock(py: Py, a: &Args) -> Raises<ClockId> {
    let number = py.to_index(a[0])?;
    let found = CLOCKS.iter().map(|clock| clock.1).find(|&clock| clock as i64 == number);
    found.ok_or_else(|| py.os_error(&rustix::io::Errno::INVAL.into(), &[]))
}

fn sleep(py: Py, a: &Args) -> Outcome {
    let (length, start) = (py.to_float(a[0])?, Instant::now());
    if length.is_nan() {
        raise!(py, ValueError, "Invalid value NaN (not a number)");
    } else if length.abs() > i64::MAX as f64 / 1e9 {
        raise!(py, OverflowError, "timestamp out of range for C PyTime_t");
    } else if length < 0.0 {
        raise!(py, ValueError, "sleep length must be non-negative");
    }
    let length = Duration::from_secs_f64(length.abs());
    while let Some(left) = length.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
        std::thread::sleep(left.min(NAP));
        py.pause()?;
    }
    Ok(py.none)
}

const FUNCTIONS: &[Def] = &[
    def("time()", |_, _| seconds(ClockId::Realtime)),
    def("monotonic()", |_, _| seconds(ClockId::Monotonic)),
    def("perf_counter()", |_, _| seconds(ClockId::Monotonic)),
    def("process_time()", |_, _| seconds(ClockId::ProcessCPUTime)),
    def("thread_time()", |_, _| seconds(ClockId::ThreadCPUTime)),
    def("clock_gettime(clock)", |py, a| seconds(clock(py, a)?)),
    def("time_ns()", |py, _| Ok(py.int(nanoseconds(ClockId::Realtime)))),
    def("monotonic_ns()", |py, _| Ok(py.int(nanoseconds(ClockId::Monotonic)))),
    def("perf_counter_ns()", |py, _| Ok(py.int(nanoseconds(ClockId::Monotonic)))),
    def("process_time_ns()", |py, _| Ok(py.int(nanoseconds(ClockId::ProcessCPUTime)))),
    def("thread_time_ns()", |py, _| Ok(py.int(nanoseconds(ClockId::ThreadCPUTime)))),
    def("clock_gettime_ns(clock)", |py, a| Ok(py.int(nanoseconds(clock(py, a)?)))),
    def("clock_getres(clock)", |py, a| {
        Ok((clock_getres(clock(py, a)?).tv_nsec as f64 / 1e9).boxed())
    }),
    def("sleep(seconds)", sleep),
    def("__getattr__(name)", |py, a| {
        let name = py.to_name(a[0])?;
        match &*name.text.lossy() {
            "_Zone" => Ok(py.class(&TIME_ZONE).boxed()),
            "__all__" => {
                let own = FUNCTIONS.iter().map(Def::name).filter(|name| !name.starts_with('_'));
                let names = own.chain(CLOCKS.map(|clock| clock.0)).chain(DATES.split(' '));
                Ok(py.list(&names.map(|name| py.str(name)).collect::<Vec<_>>()))
            }
            text if DATES.split(' ').any(|each| each == text) => {
                py.attribute(py.library_module("_dates")?, name)
            }
            _ => Err(py.no_attribute(py.import("time")?, name)),
        }
    }),
];
