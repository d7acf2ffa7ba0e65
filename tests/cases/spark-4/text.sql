-- each: SELECT id, {} FROM texts
initcap(s)
initcap('ßa ﬁn İx ǆx ᾲa ᾀb 𐐨c ẞd -e')
quote(s)
upper(s)
lower(s)
split(s, '')
decode(encode(s, 'UTF-16'), 'UTF-16')
substr(s, n, k)
