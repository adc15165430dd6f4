package filestore

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"periscope/internal/store/storetest"
)

func check(t testing.TB, err error) {
	t.Helper()
	storetest.Want(t, err, nil)
}

// contents returns each file in a folder, by name.
func contents(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(folder)
	check(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(folder, entry.Name()))
		check(t, err)
	}
	return files
}

// crash returns a copy of an open store's files, which is what killing its process would leave.
func crash(t *testing.T, s *Store) (path string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot copy a locked file")
	}
	folder := t.TempDir()
	check(t, s.do(func(*transaction) error { return os.CopyFS(folder, os.DirFS(filepath.Dir(s.path))) }))
	return filepath.Join(folder, filepath.Base(s.path))
}

// edit runs SQL on a file that no store has open.
func edit(t *testing.T, path, sql string) {
	t.Helper()
	conn, err := sqlite3.Open(path)
	check(t, err)
	check(t, conn.Exec(sql))
	check(t, conn.Close())
}

func overwrite(t *testing.T, path string, offset int64) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteAt(bytes.Repeat([]byte("damage! "), 512), offset)
	check(t, err)
	check(t, file.Close())
}

func TestABadFileIsRefusedAndLeftAsItWas(t *testing.T) {
	for name, test := range map[string]struct {
		spoil func(t *testing.T, path string)
		says  string
	}{
		"text":                   {func(t *testing.T, path string) { check(t, os.WriteFile(path, []byte("x"), 0o644)) }, "damaged"},
		"its start overwritten":  {func(t *testing.T, path string) { overwrite(t, path, 0) }, "damaged"},
		"its middle overwritten": {func(t *testing.T, path string) { overwrite(t, path, 40_000) }, "damaged"},
		"cut short":              {func(t *testing.T, path string) { check(t, os.Truncate(path, 40_000)) }, "damaged"},
		"read-only":              {func(t *testing.T, path string) { check(t, os.Chmod(path, 0o400)) }, "permission"},
		"newer":                  {func(t *testing.T, path string) { edit(t, path, "PRAGMA user_version = 2") }, "upgrade Periscope"},
		"another program's": {
			func(t *testing.T, path string) { edit(t, path, "PRAGMA application_id = 0") }, "not a Periscope store"},
		"newer, and not closed": {func(t *testing.T, path string) {
			s := open(t, newPath(t), anHour)
			check(t, s.do(func(tx *transaction) error { return tx.conn.Exec("PRAGMA user_version = 2") }))
			killed := crash(t, s)
			check(t, os.Rename(killed, path))
			check(t, os.Rename(killed+"-wal", path+"-wal"))
		}, "upgrade Periscope"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := newPath(t)
			s := open(t, path, anHour)
			for range 100 {
				storetest.CreateGame(t, s, "ann")
			}
			check(t, s.Close())
			test.spoil(t, path)
			before := contents(t, filepath.Dir(path))

			_, err := Open(path, anHour, discard)
			if err == nil || !strings.Contains(err.Error(), test.says) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want an error with the path and %q", err, test.says)
			}
			if !cmp.Equal(before, contents(t, filepath.Dir(path)), cmp.Comparer(bytes.Equal)) {
				t.Error("the folder has changed")
			}
		})
	}
}

func TestOneStoreHoldsAFile(t *testing.T) {
	path := newPath(t)
	first := open(t, path, anHour)
	_, err := Open(path, anHour, discard)
	storetest.Want(t, err, ErrInUse)
	g := storetest.CreateGame(t, first, "ann")
	check(t, first.Close())
	storetest.WantStored(t, open(t, path, anHour), g)
}

func TestOnlyItsOwnerCanReadTheFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	folder := filepath.Join(t.TempDir(), "a folder?#%20+&")
	created, existing := filepath.Join(folder, "new"), filepath.Join(folder, "touched")
	open(t, created, anHour)
	check(t, os.WriteFile(existing, nil, 0o644))
	open(t, existing, anHour)
	for _, path := range []string{folder, created, created + "-wal", existing, existing + "-wal"} {
		info, err := os.Stat(path)
		check(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}
