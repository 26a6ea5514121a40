package quantity

import "testing"

func TestSameQuantityHoweverWritten(t *testing.T) {
	for _, same := range [][]string{
		{"9.8 m/s²", "g=９.８ｍ/ｓ2", "9.8 m s^-2", "9.8米每二次方秒", "9.8 N/kg", "980 cm/s^2", "9.8 metres per second squared", "9.8m·s⁻²"},
		{"3×10⁸ m/s", "3e8 m/s", "3.0 x 10^8 m/s", "300,000 km/s", "30万千米/秒"},
		{"4200 J/(kg·℃)", "4.2 J/g/°C"},
		{"0.25", "1/4", "约0.25"},
		{"100", "10²", "10^2"},
		{"-5 ℃", "−5 degrees Celsius"},
		{"0.5 L", "500 mL", "500毫升", "500 cm³"},
		{"12 V", "12v", "U = 12 volts"},
	} {
		key, _ := Whole(same[0])
		for _, written := range same {
			q, whole := Whole(written)
			if value, ok := q.In(key.Unit); !whole || !ok || !Equal(value, key.Value) {
				t.Errorf("%q is %v in the unit of %q (whole %v, same kind %v)", written, value, same[0], whole, ok)
			}
		}
	}
}

func TestOtherUnitsDoNotConvert(t *testing.T) {
	key, _ := Whole("9.8 m/s²")
	for _, written := range []string{"9.8", "9.8 m/s", "9.8 N"} {
		if _, ok := Find(written)[0].In(key.Unit); ok {
			t.Errorf("%q converts to m/s²", written)
		}
	}
}

func TestFindSkipsFormulasAndListNumbers(t *testing.T) {
	written := "①CO2 and H₂O rise by 20-60 % in 5 m2"
	var got []string
	for _, q := range Find(written) {
		got = append(got, q.Of(written))
	}
	if len(got) != 3 || got[0] != "20" || got[1] != "60 %" || got[2] != "5 m2" {
		t.Errorf("found %q", got)
	}
}
