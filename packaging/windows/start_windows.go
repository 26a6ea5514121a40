// Start opens Zhupi's window with no console behind it. zhupi.exe itself is a
// console program, so that its commands can print.
package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

func main() {
	self, err := os.Executable()
	zhupi := exec.Command(filepath.Join(filepath.Dir(self), "zhupi.exe"), os.Args[1:]...)
	zhupi.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	said, failure := zhupi.CombinedOutput()
	if err := errors.Join(err, failure); err != nil {
		text := "Zhupi stopped. If it is still in its zip file, extract all of it first.\n朱批已停止。如果它还在压缩包里，请先全部解压。\n\n" +
			err.Error() + "\n" + string(said[:min(len(said), 1000)])
		message, _ := windows.UTF16PtrFromString(text)
		_, _ = windows.MessageBox(0, message, windows.StringToUTF16Ptr("Zhupi 朱批"), windows.MB_ICONERROR)
		os.Exit(1)
	}
}
