package report

import (
	"cmp"
	"compress/zlib"
	"image/color"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/go-text/typesetting/segmenter"
	"github.com/signintech/gopdf"

	"zhupi/scoring"
)

// An A4 page, in points.
const (
	pageWidth, pageHeight = 595.0, 842.0
	margin                = 48.0
	textWidth             = pageWidth - 2*margin
	leading               = 1.5

	titleSize, headingSize, bodySize, smallSize = 17.0, 12.5, 10.5, 9.0
)

var (
	black     = color.RGBA{0x1f, 0x1d, 0x1b, 0xff}
	grey      = color.RGBA{0x66, 0x62, 0x5c, 0xff}
	vermilion = color.RGBA{0xb5, 0x32, 0x1c, 0xff}
	ruling    = color.RGBA{0xc8, 0xc3, 0xbc, 0xff}
	shades    = []color.RGBA{
		{0xff, 0xdd, 0xd2, 0xff}, {0xd6, 0xe7, 0xfb, 0xff}, {0xd5, 0xf0, 0xdc, 0xff},
		{0xea, 0xdc, 0xf6, 0xff}, {0xfc, 0xec, 0xbc, 0xff}, {0xcf, 0xef, 0xf0, 0xff},
	}
)

// document sets text down the pages of a PDF, and keeps the first error.
type document struct {
	pdf       gopdf.GoPdf
	language  scoring.Language
	segmenter segmenter.Segmenter
	widths    map[rune]float64
	missing   map[rune]bool

	y      float64
	footer string // with the page's number, which starts again with each footer
	page   int
	err    error
}

// writeDocument replaces a file with the pages that fill sets in a TrueType font.
func writeDocument(path, title string, language scoring.Language, font []byte, fill func(*document)) ([]scoring.Message, error) {
	d := &document{language: language, widths: map[rune]float64{}, missing: map[rune]bool{}}
	err := Replace(path, func(w io.Writer) error {
		d.pdf.Start(gopdf.Config{PageSize: gopdf.Rect{W: pageWidth, H: pageHeight}})
		d.pdf.SetCompressLevel(zlib.BestSpeed) // the library starts a compressor for every page
		d.pdf.SetInfo(gopdf.PdfInfo{Title: title, Creator: "Zhupi"})
		if err := cmp.Or(d.pdf.AddTTFFontData("text", font), d.pdf.SetFont("text", "", bodySize)); err != nil {
			return err
		}
		if fill(d); d.page == 0 {
			return scoring.Say("no student has a paper yet", "还没有学生的答卷")
		}
		_, err := d.pdf.WriteTo(w)
		return cmp.Or(d.err, err)
	})
	if err != nil || len(d.missing) == 0 {
		return nil, err
	}
	const shown = 20
	missing := slices.Sorted(maps.Keys(d.missing))
	return []scoring.Message{scoring.Say("The font lacks %d characters, which are printed as codes such as [%U]: %s",
		"字体里缺少 %d 个字符，已印成 [%U] 这样的编码：%s", len(missing), missing[0], string(missing[:min(len(missing), shown)]))}, nil
}

func (d *document) note(err error) { d.err = cmp.Or(d.err, err) }

func (d *document) say(english, chinese string, args ...any) string {
	return scoring.Say(english, chinese, args...).In(d.language)
}

// start begins a part that is handed out on its own.
func (d *document) start(footer string) {
	d.footer, d.page = footer, 0
	d.newPage()
}

func (d *document) newPage() {
	d.pdf.AddPage()
	d.page++
	for i, line := range d.wrap([]run{{text: d.footer + "  ·  " + strconv.Itoa(d.page), ink: grey}}, textWidth/smallSize) {
		d.draw(line, margin, pageHeight-margin+smallSize*float64(1+i), smallSize)
	}
	d.y = margin
}

// keep turns the page unless so much height is left on it.
func (d *document) keep(height float64) {
	if d.y > margin && d.y+height > pageHeight-margin {
		d.newPage()
	}
}

func (d *document) paragraph(size, indent float64, runs ...run) {
	for _, line := range d.wrap(runs, (textWidth-indent)/size) {
		if len(line) == 0 && len(runs) == 1 && runs[0].text == "" {
			return
		}
		d.keep(size * leading)
		d.draw(line, margin+indent, d.y, size)
		d.y += size * leading
	}
}

// heading sets a title with a figure at the right, over a rule, and never at the foot of a page.
func (d *document) heading(size float64, title, figure string) {
	const following = 4 * bodySize * leading
	if d.y > margin {
		d.y += size * 0.8
	}
	d.keep(size*leading + following)
	right := d.glyphs([]run{{text: figure, ink: vermilion}})
	d.draw(right, pageWidth-margin-lengthOf(right)*size, d.y, size)
	for _, line := range d.wrap([]run{{text: title, ink: black}}, textWidth/size-lengthOf(right)-1) {
		d.draw(line, margin, d.y, size)
		d.y += size * leading
	}
	d.fill(margin, d.y+1, textWidth, 0.5, ruling)
	d.y += 5
}

func (d *document) fill(x, y, width, height float64, colour color.RGBA) {
	d.pdf.SetFillColor(colour.R, colour.G, colour.B)
	d.pdf.RectFromUpperLeftWithStyle(x, y, width, height, "F")
}

// questionTitle is "Question 3" for a number, and a name as it is.
func (d *document) questionTitle(q scoring.Question) string {
	if q.Name != "" && '0' <= q.Name[0] && q.Name[0] <= '9' {
		return d.say("Question %s", "第 %s 题", q.Name)
	}
	return q.Name
}

// outOf writes a mark with its maximum, or why there is none.
func (d *document) outOf(s standing, full scoring.Mark) string {
	if !s.marked {
		return s.in(d.language)
	}
	return s.in(d.language) + " / " + full.String()
}

var sayProvisional = scoring.Say("A mark with ? is provisional: the teacher has yet to read the answer.", "带 ? 的分数是暂定的，老师还没有批阅。")

// answer sets what a student wrote with its evidence shaded, and gives the legend.
func (d *document) answer(e *scoring.Entry, indent float64, edit func(string) string) []string {
	cut, legend := passages(e)
	runs := make([]run, len(cut))
	for i, p := range cut {
		if runs[i] = (run{text: edit(p.text), ink: black}); p.hue != plain {
			runs[i].shade = shades[p.hue%len(shades)]
		}
	}
	d.paragraph(bodySize, indent, runs...)
	return legend
}
