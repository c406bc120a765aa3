package redact

import "strings"

// A nameClass says what a name tells of its value.
type nameClass int

const (
	otherName nameClass = iota
	// passwordName has a value that a person chose, which may be a plain word.
	passwordName
	// tokenName has a value that a program made.
	tokenName
	// referenceName may have a credential, but in Kubernetes mostly has the name of one.
	referenceName
	// vagueName has a credential only in some places, such as a URL's query.
	vagueName
	// schemeName is followed by a space and a credential, as in an Authorization header.
	schemeName
)

type nameEnding struct {
	ending string
	class  nameClass
	// whole is for an ending that other words have too: it must be all of the name's last word.
	whole bool
}

// nameEndings are matched in order, with no regard to case or punctuation.
var nameEndings = byLastLetter([]nameEnding{
	{"password", passwordName, false},
	{"passwd", passwordName, false},
	{"passphrase", passwordName, false},
	{"requirepass", passwordName, false},
	{"storepass", passwordName, false},
	{"pass", passwordName, true},
	{"pwd", passwordName, true},
	{"token", tokenName, false},
	{"apikey", tokenName, false},
	{"accesskey", tokenName, false},
	{"accountkey", tokenName, false},
	{"privatekey", tokenName, false},
	{"encryptionkey", tokenName, false},
	{"signingkey", tokenName, false},
	{"masterkey", tokenName, false},
	{"licensekey", tokenName, false},
	{"clientkeydata", tokenName, false},
	{"secretkeybase", tokenName, false},
	{"clientsecret", tokenName, false},
	{"authorization", tokenName, false},
	{"cookie", tokenName, false},
	{"secretkey", referenceName, false},
	{"secret", referenceName, false},
	{"credential", referenceName, false},
	{"credentials", referenceName, false},
	{"auth", referenceName, true},
	{"signature", vagueName, false},
	{"sig", vagueName, true},
	{"key", vagueName, true},
	{"bearer", schemeName, true},
	{"basic", schemeName, true},
})

func byLastLetter(endings []nameEnding) (index [256][]nameEnding) {
	for _, e := range endings {
		last := e.ending[len(e.ending)-1]
		index[last] = append(index[last], e)
	}
	return index
}

func classOf(name string) nameClass {
	for _, e := range nameEndings[lower(name[len(name)-1])] {
		start, found := findEnding(name, e.ending)
		if !found || e.whole && !startsWord(name, start) {
			continue
		}
		if e.class == referenceName && (strings.Contains(name, "_") || isCapitals(name)) {
			return tokenName // Kubernetes' own fields are in camelCase
		}
		return e.class
	}
	return otherName
}

func findEnding(name, ending string) (start int, found bool) {
	for start = len(name); start > 0 && ending != ""; start-- {
		switch c := lower(name[start-1]); c {
		case ending[len(ending)-1]:
			ending = ending[:len(ending)-1]
		case '-', '_', '.':
		default:
			return 0, false
		}
	}
	return start, ending == ""
}

func startsWord(name string, i int) bool {
	return i == 0 || !isLetter(name[i-1]) || isUpper(name[i]) && !isUpper(name[i-1])
}

// IsCredentialName reports whether a variable, a flag or a header of this name may hold a credential. It is
// for a value whose bounds are known, which can then be masked whole, whatever it looks like.
func IsCredentialName(name string) bool { return name != "" && classOf(name) != otherName }
