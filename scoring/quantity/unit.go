package quantity

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Unit is a multiple of a product of base units. The zero Unit is none.
type Unit struct {
	factor float64
	powers [len(bases)]int8
}

// Known reports whether there is a unit at all.
func (u Unit) Known() bool { return u.factor != 0 }

// Temperatures have a base each, since they do not convert by a factor.
var bases = [...]string{"m", "g", "s", "A", "mol", "K", "°C", "°F", "°", "bit", "%", "年", "元", "dB"}

// Each row is a factor, the unit that it multiplies, and names. A name with * takes the SI prefixes.
const table = `1 m *m 米 metre meter
1e3 m 千米 公里 kilometre kilometer
0.1 m 分米
0.01 m 厘米 centimetre centimeter
1e-3 m 毫米 millimetre millimeter
1e-6 m 微米 um micrometre micrometer
1e-9 m 纳米 nanometre nanometer
1609.344 m mile 英里
1 g *g 克 gram gramme
1e3 g 千克 公斤 kilogram Kg KG
1e-3 g 毫克 milligram
1e6 g t 吨 tonne ton
1 s *s 秒 秒钟 sec second
1e-3 s 毫秒 millisecond
60 s min 分钟 minute
3600 s h hr 小时 hour
86400 s 天 day
604800 s 周 week
1 年 year yr
1 A *A 安 安培 amp ampere
1e-3 A 毫安
1 mol *mol 摩 摩尔 mole
1 K 开尔文 kelvin
1 °C 摄氏度 ºC celsius
1 °F 华氏度 fahrenheit
1 ° 度 degree
1 % percent
0.1 % ‰
1 元 yuan
1 dB 分贝 decibel
1 bit *bit 比特
8 bit B byte 字节
8192 bit KB KiB kB
8388608 bit MB MiB
8589934592 bit GB GiB
1 bit/s *bps
1 m2 平方米
1 cm2 平方厘米
1 km2 平方千米 平方公里
1e4 m2 ha 公顷 hectare
1 m3 立方米
1 cm3 立方厘米 毫升 cc millilitre milliliter
1 dm3 *L *l 升 立方分米 litre liter
1 s2 二次方秒 平方秒
1 s-1 *Hz 赫 赫兹 hertz
1 km/h kph
1 mile/h mph
1 kg·m/s2 *N 牛 牛顿 newton
1 N·m *J 焦 焦耳 joule
1e3 J 千焦 kilojoule KJ
4.184 J *cal 卡 calorie
1.602176634e-19 J *eV 电子伏
1 J/s *W 瓦 瓦特 watt
1e3 W 千瓦 kilowatt KW
1 kW·h kWh 千瓦时
1 N/m2 *Pa 帕 帕斯卡 pascal
1e3 Pa 千帕
101325 Pa atm
1 A·s C 库 库仑 coulomb
1 W/A *V 伏 伏特 volt
1 V/A *Ω 欧 欧姆 ohm
1 N/A/m T 特斯拉 tesla
1 mol/L M`

var prefixes = map[string]float64{"": 1, "n": 1e-9, "μ": 1e-6, "m": 1e-3, "c": 0.01, "d": 0.1, "k": 1e3, "M": 1e6, "G": 1e9}

type vocabulary map[string]Unit

var units = sync.OnceValue(func() vocabulary {
	known := vocabulary{}
	for i, base := range bases {
		unit := Unit{factor: 1}
		unit.powers[i] = 1
		known[base] = unit
	}
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		factor, _ := strconv.ParseFloat(fields[0], 64)
		unit, _ := known.read(fields[1])
		unit.factor *= factor
		for _, name := range fields[2:] {
			symbol, prefixed := strings.CutPrefix(name, "*")
			for prefix, by := range prefixes {
				if prefixed || prefix == "" {
					known[prefix+symbol] = Unit{unit.factor * by, unit.powers}
				}
			}
		}
	}
	return known
})

// ReadUnit reads a text that is a unit and no more.
func ReadUnit(written string) (Unit, bool) {
	q, ok := Whole("1 " + written)
	return q.Unit, ok && q.Unit.Known() && q.Start == 0
}

func readUnit(after string) (Unit, int) { return units().read(after) }

var (
	joiner   = regexp.MustCompile(`^(?: ?([/每]| ?per ) ?\(?| ?[·⋅•.*] ?| ?)`)
	exponent = regexp.MustCompile(`^(?:\^?([-−]?[1-4])\b| (squared)| (cubed))`)
	spelled  = regexp.MustCompile(`^(?:degrees? ([cC]elsius|C)\b|[°º]?[A-Za-zμΩ]+)`)
)

// read takes the unit at the start of a text, such as m/s2, m s-2 or 米每秒, and gives its length.
func (v vocabulary) read(after string) (unit Unit, size int) {
	unit.factor = 1
	for sign, inBracket := 1, false; ; {
		join := joiner.FindStringSubmatch(after[size:])
		next, length := v.name(after[size+len(join[0]):])
		end := size + len(join[0]) + length
		power := 1
		if raised := exponent.FindStringSubmatch(after[end:]); raised != nil {
			power, _ = strconv.Atoi(strings.Replace(raised[1], "−", "-", 1))
			power += 2*min(len(raised[2]), 1) + 3*min(len(raised[3]), 1)
			end += len(raised[0])
		}
		// After a space, only a negative power shows that the unit goes on.
		bare := strings.Trim(join[0], " .") == ""
		if length == 0 || size > 0 && bare && power > 0 || size == 0 && strings.TrimSpace(join[0]) != "" {
			break
		}
		if join[1] != "" {
			sign, inBracket = -1, strings.HasSuffix(join[0], "(")
		} else if !inBracket {
			sign = 1
		}
		unit.factor *= math.Pow(next.factor, float64(sign*power))
		for i, p := range next.powers {
			unit.powers[i] += p * int8(sign*power)
		}
		if size = end; inBracket && strings.HasPrefix(after[size:], ")") {
			size++
		}
	}
	if size == 0 {
		return Unit{}, 0
	}
	return unit, size
}

func (v vocabulary) name(after string) (Unit, int) {
	if word := spelled.FindStringSubmatch(after); word != nil {
		if word[1] != "" {
			return v["°C"], len(word[0])
		}
		names := []string{word[0], strings.ToLower(word[0])}
		if len(word[0]) > 3 {
			names = append(names, strings.TrimSuffix(names[1], "s"))
		}
		if word[0] != "a" { // "5 a day"
			names = append(names, strings.ToUpper(word[0][:1])+word[0][1:])
		}
		for _, name := range names {
			if unit, ok := v[name]; ok {
				return unit, len(word[0])
			}
		}
		return Unit{}, 0
	}
	const longestName = 4 * utf8.UTFMax
	for size := min(len(after), longestName); size > 0; size-- {
		if unit, ok := v[after[:size]]; ok {
			return unit, size
		}
	}
	return Unit{}, 0
}
