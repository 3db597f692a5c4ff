import re

for pattern, text in [
    (r"(\w)\1", "hello wööd"),
    (r"(?i)(?P<x>é+)-(?P=x)", "éÉ-Éé"),
    (r"(?<=\$)\d+(?!\d|%)", "$12% $345 6"),
    (r"(?<!é)b(?=(.))", "ébx aby"),
    (r"(<)?\w+(?(1)>|$)", "<a> <b c"),
    (r"(?>a|ab)c", "abc ac"),
    (r"a*+a|b++", "aaabb"),
    (r"(?:a|ab){2}+c", "abac"),
    (r"(a*)*", "aab"),
    (r"(a|)+b", "aab"),
    (r"(|a)+", "aa"),
    (r"(a?)*?b", "aab"),
    (r"(?:(a)|b){2,3}", "abbab"),
    (r"<.+?>|x{,2}y{}", "<é><b>xxxy{}"),
    (r"[]a-c\-^][^]\W]", "]x -y ^]"),
    (r"\101\x42\u00e9\N{DIGIT ONE}\0", "ABé1\0"),
]:
    print(pattern, [(m.span(), m.groups()) for m in re.finditer(pattern, text)])
print(re.fullmatch(r"(?:a(?=.)|b)*", "ab" * 20_000))
