# The library. A method that only passes its receiver and arguments to a primitive costs no call.

traits object _AddSlots: (|
    clone = (|| _Clone).
    == other = (|| _Equal: other).
    != other = (|| (self == other) not).
    is: other = (|| _Is: other).
    asString = (|| _AsString).
    print = (|| asString _Print. self).
    printLine = (|| print. '\n' _Print. self).
|).

nil _AddSlots: (| asBool = (|| false) |).

true _AddSlots: (|
    ifTrue: yes = (|| yes value).
    ifFalse: no = (|| nil).
    ifTrue: yes False: no = (|| yes value).
    ifFalse: no True: yes = (|| yes value).
    and: other = (|| other value).
    or: other = (|| true).
    not = (|| false).
    asBool = (|| true).
|).

false _AddSlots: (|
    ifTrue: yes = (|| nil).
    ifFalse: no = (|| no value).
    ifTrue: yes False: no = (|| no value).
    ifFalse: no True: yes = (|| no value).
    and: other = (|| false).
    or: other = (|| other value).
    not = (|| true).
    asBool = (|| false).
|).

traits block _AddSlots: (|
    value = (|| _Value).
    value: a = (|| _Value: a).
    value: a With: b = (|| _Value: a With: b).
    value: a With: b With: c = (|| _Value: a With: b With: c).
    value: a With: b With: c With: d = (|| _Value: a With: b With: c With: d).
    with: a = (|| _Value: a).
    with: a With: b = (|| _Value: a With: b).
    with: a With: b With: c = (|| _Value: a With: b With: c).
    with: a With: b With: c With: d = (|| _Value: a With: b With: c With: d).
    withAll: arguments = (|| _ValueWithAll: arguments).
    whileTrue: body = (|| value ifFalse: [^nil]. body value. _Restart).
    whileFalse: body = (|| value ifTrue: [^nil]. body value. _Restart).
    untilTrue: body = (|| body value. value ifTrue: [^nil]. _Restart).
    untilFalse: body = (|| body value. value ifFalse: [^nil]. _Restart).
    loop = (|| value. _Restart).
    onError: handler = (|| _OnError: handler).
    ensure: cleanup = (|| _Ensure: cleanup).
    getLineNumber = (|| _LineNumber).
|).

traits number _AddSlots: (|
    + other = (|| _Add: other).
    - other = (|| _Subtract: other).
    * other = (|| _Multiply: other).
    / other = (|| _Divide: other).
    % other = (|| _Remainder: other).
    < other = (|| _Less: other).
    > other = (|| _Greater: other).
    <= other = (|| _AtMost: other).
    >= other = (|| _AtLeast: other).
    negate = (|| self * -1).
    abs = (|| self < 0 ifTrue: [negate] False: [self + 0]).
    min: other = (|| other < self ifTrue: [other] False: [self]).
    max: other = (|| other > self ifTrue: [other] False: [self]).
    sqrt = (|| _Sqrt).
    asFloat = (|| _AsFloat).
    asInt = (|| _AsInt).
    asBool = (|| self != 0).
    hash = (|| _Hash).
    to: end Do: body = (| i <- self | i <= end ifFalse: [^nil]. body value: i. i: i + 1. _Restart).
    to: end By: step Do: body = (| i <- self. sign = step < 0 ifTrue: [-1] False: [1] |
        (i * sign) <= (end * sign) ifFalse: [^nil].
        body value: i.
        i: i + step.
        _Restart
    ).
    timesRepeat: body = (| left <- self | left >= 1 ifFalse: [^nil]. body value. left: left - 1. _Restart).
|).

traits str _AddSlots: (|
    + other = (|| _StringJoin: other).
    < other = (|| _Less: other).
    > other = (|| _Greater: other).
    <= other = (|| _AtMost: other).
    >= other = (|| _AtLeast: other).
    length = (|| _StringLength).
    at: index = (|| _StringAt: index).
    startsWith: part = (|| _StartsWith: part).
    endsWith: part = (|| _EndsWith: part).
    contains: part = (|| _Contains: part).
    hash = (|| _Hash).
|).

traits list _AddSlots: (|
    length = (|| _ListLength).
    at: index = (|| _ListAt: index).
    at: index Put: item = (|| _ListAt: index Put: item).
    append: item = (|| _ListAppend: item).
    removeLast = (|| _ListRemoveLast).
    clear = (|| _ListClear).
    do: body = (| i <- 0 | i < length ifFalse: [^nil]. body value: (at: i) With: i. i: i + 1. _Restart).
    extend: other = (|| other clone do: [:item | append: item]. self).
    reversed = (| result = clone | do: [:item. :i | result at: -1 - i Put: item]. result).
    asBool = (|| length > 0).
    hash = (| sum <- 0 | do: [:item | sum: ((sum * 1000003) + item _Hash) % 1099511627689]. sum).
    == other = (||
        (is: other) ifTrue: [^true].
        (other _IsList and: [length == other length]) ifFalse: [^false].
        do: [:item. :i | item == (other at: i) ifFalse: [^false]].
        true
    ).
    asString = (| parts = clone |
        _IsList ifFalse: [^_AsString].
        do: [:item. :i | parts at: i Put: item asString].
        '[' + (parts _JoinWith: ', ') + ']'
    ).
|).

traits dict _AddSlots: (|
    length = (|| _DictLength).
    at: key = (|| _DictAt: key).
    at: key Put: item = (|| _DictAt: key Put: item).
    at: key Fail: absent = (| missing = traits dict. found = _DictAt: key Else: missing |
        (found _Is: missing) ifTrue: [^absent value].
        found
    ).
    remove: key = (|| _DictRemove: key).
    keys = (|| _DictKeys).
    do: body = (| items = _DictValues | _DictKeys do: [:key. :i | body value: (items at: i) With: key]).
    asString = (| parts. items |
        _IsDict ifFalse: [^_AsString].
        parts: _DictKeys.
        items: _DictValues.
        parts do: [:key. :i | parts at: i Put: key asString + ': ' + (items at: i) asString].
        '{' + (parts _JoinWith: ', ') + '}'
    ).
|).

traits file _AddSlots: (|
    read = (|| _FileRead).
    read: count = (|| _FileRead: count).
    write: text = (|| _FileWrite: text).
    seek: offset = (|| _FileSeek: offset).
    tell = (|| _FileTell).
    flush = (|| self).
    close = (|| _FileClose).
    closed? = (|| _FileIsClosed).
|).

traits _AddSlots: (| mirror = (|
    toSlot: name Add: content = (|| reflectee _Slot: name Put: content. self).
    toParent: name Add: content = (|| reflectee _Parent: name Put: content. self).
    removeSlot: name = (|| reflectee _RemoveSlot: name. self).
    listSlots = (|| reflectee _SlotNames).
    listParents = (|| reflectee _ParentNames).
|) |).

universe _AddSlots: (|
    mirrorOn: object = (|| (| parent* = universe traits mirror. reflectee = object |)).
    error: error = (|| error _Raise).
    assert: test = (||
        test value ifFalse: [('Assertion failed at line ' + test getLineNumber asString + ': ' + test asString) _Raise]
    ).
    assertNot: test = (||
        test value ifTrue: [('Assertion failed at line ' + test getLineNumber asString + ': not ' + test asString) _Raise]
    ).
    time = (| timestamp = (|| _Timestamp) |).
    os = (| files = (|
        open: path = (|| path _FileOpen: 'r').
        open: path Fails: handler = (|| open: path Mode: 'r' Fails: handler).
        open: path Mode: mode Fails: handler = (|| [path _FileOpen: mode] onError: handler).
        openForWrite: path = (|| path _FileOpen: 'w').
        openForAppend: path = (|| path _FileOpen: 'a').
    |) |).
    primitives = (| interpreter = (|
        halt: result = (|| result _Halt).
        runScript: path = (|| path _RunScript).
        scriptPath = (|| _ScriptPath).
        evalMethodObj: text = (|| text _Evaluate).
        numberOfProcesses = 1.
        numberOfFrames = (|| _Depth).
    |) |).
|).
