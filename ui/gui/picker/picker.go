// Package picker chooses files. Fyne's own dialog takes one file at a time, has
// no box for a path, keeps to the system's language, and empties a file as
// soon as it is chosen for saving.
package picker

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// Purpose is what is being chosen.
type Purpose int

// The purposes of a picker.
const (
	OneFile Purpose = iota
	Files
	Folder
	NewFile
)

// Request says what to choose.
type Request struct {
	Purpose    Purpose
	Extensions []string // of the files to list; a NewFile gets the first
	Name       string   // proposed for a NewFile
}

// Picker is a folder's contents under a box for a path.
type Picker struct {
	Object kit.Object
	Path   *kit.Field
	Folder string

	request   Request
	language  scoring.Language
	done      func(paths []string)
	entries   []entry
	ticked    []string
	replacing string // the existing file that the teacher has been warned of
	list      *widget.List
	notice    *kit.Text
}

type entry struct {
	name   string
	folder bool
}

// New makes a picker that starts in a folder and calls done with the choice.
func New(request Request, folder string, language scoring.Language, done func(paths []string)) *Picker {
	p := &Picker{request: request, language: language, done: done, Path: kit.NewField("", "", 1), notice: kit.Brief("", look.Small, 1)}
	p.Path.OnSubmitted = func(string) { p.Confirm() }
	p.list = kit.NewList(look.Scaled(26), func() int { return len(p.entries) }, p.row)
	up := kit.IconButton(theme.MoveUpIcon(), func() { p.open(filepath.Dir(p.Folder)) })
	p.Object = kit.Column(8,
		kit.Row(6, up, kit.Grow(p.Path)),
		kit.Sized(0, 320, kit.Panes(8, kit.Sized(look.Scaled(130), 0, p.places()), kit.Grow(kit.Sheet(p.list)))),
		p.notice)
	p.open(folder)
	return p
}

func (p *Picker) places() kit.Object {
	home, _ := os.UserHomeDir() // without one, only the drives are offered
	var places []kit.Object
	offer := func(label string, paths ...string) {
		if i := slices.IndexFunc(paths, isFolder); i >= 0 {
			places = append(places, kit.Item(kit.Word(label, look.Body), false, func() { p.open(paths[i]) }))
		}
	}
	offer(scoring.Say("Home", "主文件夹").In(p.language), home)
	for _, name := range []scoring.Message{scoring.Say("Desktop", "桌面"), scoring.Say("Documents", "文档"), scoring.Say("Downloads", "下载")} {
		offer(name.In(p.language), filepath.Join(home, name.In(scoring.English)), filepath.Join(home, name.In(scoring.Chinese)))
	}
	offer(scoring.Say("Drives", "磁盘").In(p.language), "/Volumes", "/media")
	for drive := 'C'; drive <= 'Z'; drive++ {
		offer(string(drive)+":", string(drive)+`:\`)
	}
	return kit.Scrolled(kit.Column(0, places...))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (p *Picker) row(i int) kit.Object {
	icon, style := theme.FileIcon(), look.Body
	if p.entries[i].folder {
		icon = theme.FolderIcon()
	} else if slices.Contains(p.ticked, filepath.Join(p.Folder, p.entries[i].name)) {
		icon, style = theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon()), style.In(look.Vermilion)
	}
	line := kit.Row(8, widget.NewIcon(icon), kit.Grow(kit.Brief(p.entries[i].name, style, 1)))
	return kit.NewTap(kit.Inset(8, 0, line), func() { p.tapped(i) })
}

func (p *Picker) warn(message scoring.Message) {
	p.notice.Set(message.In(p.language), look.Small.In(look.Vermilion))
}

func (p *Picker) open(folder string) {
	found, err := os.ReadDir(folder)
	if err != nil {
		p.warn(scoring.Say("This folder cannot be opened. Choose another.", "无法打开这个文件夹，请另选一个。"))
		return
	}
	var folders, files []entry
	for _, item := range found {
		switch name := item.Name(); {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$"): // hidden, or Excel's lock
		case item.IsDir() || item.Type()&os.ModeSymlink != 0 && isFolder(filepath.Join(folder, name)):
			folders = append(folders, entry{name, true})
		case p.lists(name):
			files = append(files, entry{name, false})
		}
	}
	p.Folder, p.entries = folder, slices.Concat(folders, files)
	p.setPath(p.request.Name)
	p.notice.Set("", look.Small)
	p.list.ScrollToTop()
}

func (p *Picker) lists(name string) bool {
	return slices.Contains(p.request.Extensions, strings.ToLower(filepath.Ext(name)))
}

func (p *Picker) setPath(name string) {
	separator := string(filepath.Separator)
	p.Path.SetText(strings.TrimSuffix(p.Folder, separator) + separator + name)
	p.Path.CursorColumn = len([]rune(p.Path.Text))
	p.list.Refresh()
}

func (p *Picker) tapped(i int) {
	path := filepath.Join(p.Folder, p.entries[i].name)
	switch at := slices.Index(p.ticked, path); {
	case p.entries[i].folder:
		p.open(path)
	case p.request.Purpose != Files:
		p.setPath(p.entries[i].name)
	case at >= 0:
		p.ticked = slices.Delete(p.ticked, at, at+1)
		p.list.Refresh()
	default:
		p.ticked = append(p.ticked, path)
		p.list.Refresh()
	}
}

// Confirm acts on what is ticked or typed: it ends the choice, enters a folder, or says what is wrong.
func (p *Picker) Confirm() {
	path := cmp.Or(strings.Trim(p.Path.Text, ` "`), p.Folder) // Windows copies a path in quotes
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Folder, path)
	}
	path = filepath.Clean(path)
	_, err := os.Stat(path)
	switch {
	case isFolder(path) && p.request.Purpose == Folder:
		p.done([]string{path})
	case path == p.Folder && len(p.ticked) > 0:
		p.done(p.ticked)
	case isFolder(path):
		p.open(path)
	case p.request.Purpose == NewFile:
		p.confirmNew(path)
	case err != nil || p.request.Purpose == Folder:
		p.warn(scoring.Say("Nothing of that kind is at this path.", "这个路径下没有要找的文件或文件夹。"))
	default:
		p.done(append(slices.DeleteFunc(p.ticked, func(ticked string) bool { return ticked == path }), path))
	}
}

func (p *Picker) confirmNew(path string) {
	if !p.lists(path) {
		path += p.request.Extensions[0]
	}
	if _, err := os.Stat(path); err == nil && p.replacing != path {
		p.replacing = path
		p.warn(scoring.Say("%s exists. Save again to replace it.", "%s 已存在，再点一次“保存”将替换它。", filepath.Base(path)))
		return
	}
	p.done([]string{path})
}
