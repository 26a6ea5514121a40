package text

import "unicode"

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

// IsWordRune reports whether r is a letter or a digit of any script.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsChinese reports whether texts are mainly Chinese, taking a word to be
// about two characters or five letters.
func IsChinese(texts ...string) bool {
	han, letters := 0, 0
	for _, text := range texts {
		for _, r := range text {
			if IsHan(r) {
				han++
			} else if unicode.IsLetter(r) {
				letters++
			}
		}
	}
	return 5*han > 2*letters
}
