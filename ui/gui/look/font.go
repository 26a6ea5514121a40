package look

import (
	"bytes"
	"encoding/binary"
	"sync"

	"fyne.io/fyne/v2"

	"zhupi/assets"
)

var (
	regular  = sync.OnceValue(func() fyne.Resource { return spaced("NotoSansSC-Regular.ttf", assets.Font) })
	semibold = sync.OnceValue(func() fyne.Resource { return spaced("NotoSansSC-SemiBold.ttf", assets.HeadingFont) })
)

// spaced gives a copy of a font whose lines are 1.5 em high. Fyne draws text
// at its height rounded up and shows it at its height rounded off, which at
// Noto's own 1.448 em blurs most sizes and clips their descenders.
func spaced(name string, font []byte) fyne.Resource {
	const recordOffset, ascent, descent, lineGap, height = 8, 4, 6, 8, 1500
	font = bytes.Clone(font)
	header := font[binary.BigEndian.Uint32(font[bytes.Index(font, []byte("hhea"))+recordOffset:]):]
	binary.BigEndian.PutUint16(header[lineGap:], height-binary.BigEndian.Uint16(header[ascent:])+binary.BigEndian.Uint16(header[descent:]))
	return fyne.NewStaticResource(name, font)
}
