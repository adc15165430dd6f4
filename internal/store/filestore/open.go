package filestore

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
)

const (
	// applicationID marks the file as ours. It spells "Peri".
	applicationID = 0x50657269
	// format is the file's user_version. Raise it, and migrate in prepareFile, when schema.sql changes.
	// Raise it with the version of package codec too, so that an older release refuses the whole file.
	format = 1

	ownerOnly = 0o600
	// checkTime bounds the search for damage, so that a large file does not delay the start.
	checkTime = time.Second
)

//go:embed schema.sql
var schema string

// settings are applied once the file is known to be ours. The page size takes effect only in a new file.
// Every change writes whole pages, so small ones are quicker. The cache and the log are about 16 MB each.
const settings = `
	PRAGMA page_size = 2048;
	PRAGMA journal_mode = WAL;
	PRAGMA synchronous = NORMAL;
	PRAGMA checkpoint_fullfsync = ON;
	PRAGMA secure_delete = ON;
	PRAGMA temp_store = MEMORY;
	PRAGMA cache_size = 8000;
	PRAGMA wal_autocheckpoint = 8000;`

// ErrInUse is returned by Open for a file that another store holds.
var ErrInUse = errors.New("another program is using the file: stop it, or choose another --store")

var errNotOurs = errors.New("the file is not a Periscope store: choose another --store")

// openFile returns a connection that holds the file's lock, and the file's write-ahead log.
func openFile(path string, logger *slog.Logger) (db *database, log *os.File, err error) {
	if path, err = createPrivate(path); err != nil {
		return nil, nil, fmt.Errorf("%w: choose a --store that this user can write", err)
	}
	// With modeof, the log gets the file's permissions.
	escaped := strings.ReplaceAll(url.QueryEscape(path), "+", "%20")
	conn, err := sqlite3.Open("file:" + escaped + "?modeof=" + escaped)
	if err != nil {
		return nil, nil, explain(err)
	}
	db = &database{conn: conn, statements: map[string]*sqlite3.Stmt{}}
	if err = db.prepareFile(path, logger); err == nil {
		log, err = os.OpenFile(path+"-wal", os.O_WRONLY, 0)
	}
	if err != nil {
		if info, statErr := os.Stat(path + "-wal"); statErr == nil && info.Size() == 0 && !errors.Is(err, sqlite3.BUSY) {
			defer os.Remove(path + "-wal") // Reading the file made it.
		}
		return nil, nil, errors.Join(explain(err), db.close())
	}
	return db, log, nil
}

// createPrivate makes the file and its folder, if they are missing, and returns the path without links.
func createPrivate(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		// The file is new, or opening it fails too.
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Mode()&0o200 == 0:
		// Root could write to it, but someone has marked it read-only.
		return "", fs.ErrPermission
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, ownerOnly)
	if err != nil {
		return "", err
	}
	if err := file.Close(); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// prepareFile locks and checks the file, and writes to it only if it passes.
func (db *database) prepareFile(path string, logger *slog.Logger) error {
	// Closing would otherwise copy the log into a file that is being refused.
	if _, err := db.conn.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true); err != nil {
		return err
	}
	if err := db.conn.Exec("PRAGMA locking_mode = EXCLUSIVE"); err != nil {
		return err
	}
	application, version := db.integer("PRAGMA application_id"), db.integer("PRAGMA user_version")
	isNew := application == 0 && db.integer("SELECT count(*) FROM sqlite_schema") == 0
	switch {
	case db.err != nil:
		return db.err
	case !isNew && application != applicationID:
		return errNotOurs
	case version > format:
		return fmt.Errorf("the file has format %d, and this release reads up to %d: upgrade Periscope", version, format)
	}
	if err := db.findDamage(logger); err != nil {
		return err
	}
	if err := os.Chmod(path, ownerOnly); err != nil {
		return err
	}
	// The version is written every time, to find an unwritable file now.
	setup := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, format)
	if isNew {
		setup += schema
	}
	if err := db.conn.Exec(settings + "BEGIN;" + setup + "COMMIT"); err != nil {
		return err
	}
	if err := os.Chmod(path+"-wal", ownerOnly); err != nil {
		return err
	}
	_, err := db.conn.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, false)
	return err
}

// findDamage checks the file's structure. Damage that it has no time to reach fails the requests that meet it.
func (db *database) findDamage(logger *slog.Logger) error {
	ctx, cancel := context.WithTimeout(context.Background(), checkTime)
	defer cancel()
	defer db.conn.SetInterrupt(db.conn.SetInterrupt(ctx))
	switch verdict := db.text("PRAGMA quick_check(1)"); {
	case errors.Is(db.err, sqlite3.INTERRUPT):
		db.err = nil
		logger.Info("the file is large, so only part of it was checked for damage")
	case db.err == nil && verdict != "ok":
		return fmt.Errorf("%w: %q", sqlite3.CORRUPT, verdict)
	}
	return db.err
}

// explain says what to do about an error from opening the file.
func explain(err error) error {
	switch {
	case errors.Is(err, sqlite3.BUSY):
		return ErrInUse
	case errors.Is(err, sqlite3.CORRUPT), errors.Is(err, sqlite3.NOTADB):
		return fmt.Errorf("the file is damaged (%w): restore a copy, or move it away to start with no games", err)
	case errors.Is(err, sqlite3.FULL), errors.Is(err, sqlite3.READONLY), errors.Is(err, sqlite3.CANTOPEN):
		return fmt.Errorf("the file or its folder cannot be written: %w", err)
	}
	return err
}
