(mirrorOn: universe) toSlot: 'greeting' Add: 'hello'.
greeting printLine.
(mirrorOn: universe) removeSlot: 'greeting'.
([greeting. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
