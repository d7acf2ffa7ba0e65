-- Casts among booleans, numbers and text.

-- each: SELECT id, {} FROM numbers
CAST(big AS TINYINT)
CAST(big AS INT)
CAST(big AS BIGINT)
CAST(big AS DOUBLE)
CAST(big AS DECIMAL(20,9))
CAST(big AS STRING)
CAST(big AS BOOLEAN)
CAST(fl AS TINYINT)
CAST(fl AS INT)
CAST(fl AS BIGINT)
CAST(fl AS DOUBLE)
CAST(fl AS DECIMAL(20,9))
CAST(fl AS STRING)
CAST(fl AS BOOLEAN)
CAST(dbl AS TINYINT)
CAST(dbl AS INT)
CAST(dbl AS BIGINT)
CAST(dbl AS DOUBLE)
CAST(dbl AS DECIMAL(20,9))
CAST(dbl AS STRING)
CAST(dbl AS BOOLEAN)
CAST(amt AS TINYINT)
CAST(amt AS INT)
CAST(amt AS BIGINT)
CAST(amt AS DOUBLE)
CAST(amt AS DECIMAL(20,9))
CAST(amt AS STRING)
CAST(amt AS BOOLEAN)
CAST(rate AS TINYINT)
CAST(rate AS INT)
CAST(rate AS BIGINT)
CAST(rate AS DOUBLE)
CAST(rate AS DECIMAL(20,9))
CAST(rate AS STRING)
CAST(rate AS BOOLEAN)
CAST(wide AS TINYINT)
CAST(wide AS INT)
CAST(wide AS BIGINT)
CAST(wide AS DOUBLE)
CAST(wide AS DECIMAL(20,9))
CAST(wide AS STRING)
CAST(wide AS BOOLEAN)
CAST(flag AS INT)
CAST(flag AS DOUBLE)
CAST(flag AS DECIMAL(3,1))
CAST(flag AS STRING)
CAST(flag AS VARCHAR(2))
CAST(CAST(m AS FLOAT) AS DOUBLE)
CAST(amt AS DECIMAL)
CAST(m AS VARCHAR(2))
CAST(txt AS VARCHAR(2))
CAST(txt AS CHAR(4))
CAST(txt AS CHAR(4)) = '42'
concat(CAST(txt AS CHAR(4)), '|')
CAST(txt AS BINARY)
CAST(1.50 AS STRING)
CAST('12' AS INT) + n
CAST(' 12' AS INT)
CAST('false' AS BOOLEAN)
7Y
-7S
7L
1.50BD
1e2
2.5D
-2147483648
'it\'s\t"\u00e9\101\%'
"a" 'b'

-- each: SELECT id, {} FROM numerals
CAST(txt AS TINYINT)
CAST(txt AS INT)
CAST(txt AS BIGINT)
CAST(txt AS FLOAT)
CAST(txt AS DOUBLE)
CAST(txt AS BOOLEAN)

-- each: SELECT id, {} FROM numerals WHERE id NOT IN (83, 85, 86)
CAST(txt AS DECIMAL(5,2))
CAST(txt AS DECIMAL(30,10))

-- each --strict: SELECT id, {} FROM numerals
CAST(txt AS DECIMAL(6,2))

-- each --strict: SELECT id, {} FROM numbers
CAST(odd AS INT)
CAST(odd AS DECIMAL(6,2))
CAST(odd AS BOOLEAN)

-- each: SELECT id, {} FROM numbers WHERE id > 4
concat(flag, '-', amt, '-', m)
concat(CAST(flag AS STRING), '!')
string(big)
int(txt)
double(amt)
boolean(m)
