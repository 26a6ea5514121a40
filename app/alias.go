package app

import (
	"zhupi/app/setup"
	"zhupi/scoring/decide"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/metrics"
	"zhupi/scoring/quality"
	"zhupi/scoring/scheme"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// Types of other packages that the interfaces show, since they import only this one.
type (
	// AnswerID names an answer within its exam, for as long as the exam lasts.
	AnswerID = storage.AnswerID
	// Summary is an exam as a list shows it.
	Summary = storage.Summary
	// Backup is a copy of the whole library.
	Backup = storage.Backup
	// ActionKind says what an entry of the teacher's log did.
	ActionKind = storage.Kind
	// SecondMark is what a second marker made of an answer.
	SecondMark = storage.Second
	// Care is how careful the teacher wants to be.
	Care = decide.Care
	// Outlook tells a teacher when to stop reading a question.
	Outlook = decide.Outlook
	// Neighbour is a text nearly equal to another. Its Answers are indexes into [Question.Answers].
	Neighbour = decide.Neighbour
	// SetupProgress is one report of a download or a conversion.
	SetupProgress = setup.Progress
	// Fact is the state of one installed part.
	Fact = setup.Fact
	// Layout says what is where on a sheet of answers.
	Layout = sheet.Layout
	// Column is one column of a Layout.
	Column = sheet.Column
	// Role is what a Column holds.
	Role = sheet.Role
	// SchemeRule is a scheme as it was read: groups of points.
	SchemeRule = scheme.Rule
	// SchemeGroup is points that are counted together.
	SchemeGroup = scheme.Group
	// SchemePoint is one thing that an answer may say.
	SchemePoint = scheme.Point
	// Report is a method's figures on one exam.
	Report = evaluate.Report
	// Agreement compares two sets of marks.
	Agreement = metrics.Agreement
	// Section is a part of the quality report.
	Section = quality.Section
	// Line is one figure of a Section.
	Line = quality.Line
)

// The levels of care.
const (
	Quick    = decide.Quick
	Balanced = decide.Balanced
	Careful  = decide.Careful
)

// The two roles that need more than their label: a column of answers also names its Question.
const (
	IgnoredRole = sheet.Ignored
	AnswerRole  = sheet.Answer
)

// Roles are those that a teacher may choose for a column.
var Roles = sheet.Roles

// ExamFileExtension ends the name of an exam that is passed to a colleague.
const ExamFileExtension = storage.FileExtension

// ErrDamaged is the cause of an error about a database that cannot be read.
var ErrDamaged = storage.ErrDamaged
