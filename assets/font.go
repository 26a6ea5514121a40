package assets

import _ "embed"

// Font is Noto Sans SC Regular, whole, as TrueType: the window and the PDFs set all text in it.
//
//go:embed font/NotoSansSC-Regular.ttf
var Font []byte

// HeadingFont is Noto Sans SC SemiBold, cut down to Latin and the 3,755
// commonest characters. It is for Zhupi's own words, never for a user's.
//
//go:embed font/NotoSansSC-SemiBold-Common.ttf
var HeadingFont []byte

// Icon is the vermilion seal, as a PNG of 256 by 256.
//
//go:embed icon/zhupi.png
var Icon []byte
