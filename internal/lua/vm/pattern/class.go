package pattern

// class returns the part of the pattern at offset p that stands for one byte: "a", ".", "%d" or "[a-z]".
func (m *Matcher) class(p int) string {
	rest := m.Pattern[p:]
	switch {
	case rest == "":
		return ""
	case rest == "%":
		m.malformed(`it ends with "%"`)
	case rest[0] == '%':
		return rest[:2]
	case rest[0] != '[':
		return rest[:1]
	}
	first := 1 // the first member may be "]"
	if len(rest) > 1 && rest[1] == '^' {
		first = 2
	}
	for i := first; i < len(rest); i++ {
		if rest[i] == '%' {
			i++
		} else if rest[i] == ']' && i > first {
			m.Host.Spend(i / 4)
			return rest[:i+1]
		}
	}
	m.malformed(`a "[" has no "]"`)
	return ""
}

// accepts reports whether the subject has a byte of class at offset s.
func (m *Matcher) accepts(class string, s int) bool {
	m.Host.Spend(1 + len(class)/4)
	if s >= len(m.Subject) {
		return false
	}
	switch c := m.Subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

// inSet takes a set with its brackets.
func inSet(set string, c byte) bool {
	members, wanted := set[1:len(set)-1], true
	if members[0] == '^' {
		members, wanted = members[1:], false
	}
	for members != "" {
		size, found := 1, members[0] == c
		if len(members) > 1 && members[0] == '%' {
			size, found = 2, inNamedClass(members[1], c)
		} else if len(members) > 2 && members[1] == '-' {
			size, found = 3, members[0] <= c && c <= members[2]
		}
		if found {
			return wanted
		}
		members = members[size:]
	}
	return !wanted
}

// inNamedClass takes the byte after a "%". A capital letter names the opposite class, and a byte that
// names none stands for itself.
func inNamedClass(name, c byte) bool {
	var found bool
	switch lower(name) {
	case 'a':
		found = isLower(lower(c))
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = isLower(c)
	case 'p':
		found = c > ' ' && c < 0x7f && !isLower(lower(c)) && !isDigit(c)
	case 's':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		found = lower(c) != c
	case 'w':
		found = isLower(lower(c)) || isDigit(c)
	case 'x':
		found = isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f'
	case 'z':
		found = c == 0
	default:
		return name == c
	}
	return found == isLower(name)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}
