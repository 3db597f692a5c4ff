import os
import time


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
time.tzset()
print(time.tzname, time.timezone, time.altzone, time.daylight)
for seconds in 0, -1.5, 951782400, 1609459199, 1720000000, 1735603200:
    local = time.localtime(seconds)
    print(time.gmtime(seconds), time.ctime(seconds), time.mktime(local), local.tm_zone)
    print(time.strftime("%a %B %e %j %U %W %G-%V-%u %I%p %z %Z %-d %D %T %% %Q %", local))
attempt(
    lambda: time.mktime((2024, 14, 35, 0, 0, 0, 0, 0, -1)), lambda: time.mktime((2024, 7, 1, 0, 0, 0, 0, 0, 0)),
    lambda: time.strptime("2024-02-29 1:05 pm", "%Y-%m-%d %I:%M %p"), lambda: time.strptime("x", "%Y"),
    lambda: time.strptime("Tue Mar  5 01:02:03 2024"), lambda: time.strptime("2024 09 Sun", "%Y %U %a"),
    lambda: time.strptime("991231+01:30", "%y%m%d%z").tm_gmtoff, lambda: time.strptime("2024x", "%Y"),
    lambda: time.strptime("2023-02-29", "%F"), lambda: time.asctime((1, 13, 1, 1, 1, 1, 1, 1, 1)),
    lambda: time.sleep(-1), lambda: time.sleep("1"), lambda: time.gmtime(1e30), lambda: time.mktime((1,)),
)
start = time.perf_counter()
time.sleep(0.002)
print(time.perf_counter() - start >= 0.002, time.time_ns() > 10**18, time.get_clock_info("monotonic").monotonic)
