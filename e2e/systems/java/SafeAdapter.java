import java.util.List;
import java.util.Map;

public class SafeAdapter extends SafeContract implements SafeContract.Real, SafeContract.RealRig {
    private final String side = System.getenv("SIDE");
    private final int fill = (int) Environment.number("FILL", 0);
    private final int[] dial = new int[2];
    private String seen = "nothing";
    private boolean armed, opened;
    private int level;

    public Real real() { return this; }
    public RealRig rig() { return this; }
    public RealRigDials dials() { return (tag, index, value) -> dial[index] = tag.equals("a\"b") ? value : 0; }
    public Object get(String name) { return name.equals("level") ? level : opened; }

    public void setup(Map<String, Object> initial) {}
    public void tick() {}
    public void look() { seen = Environment.hasFault("garbage") ? "smudge" : side; }
    public void then(String chosen) { opened = chosen.equals(side) && !Environment.hasFault("stuck"); }

    public void fillUp(List<Integer> amounts) {
        if (amounts.get(1) == 3) level = fill;
    }

    public void guess() {
        if (!side.equals("left")) throw new IllegalStateException("Not permitted.");
        level = 999;
    }

    public void setProcessExit9(boolean value) { armed = value; }
    public String readWeather() { return System.getenv("WEATHER"); }
    public String readSeen() { return seen; }
    public int readSpare() { return level != fill ? 0 : Environment.hasFault("apart") ? level : level + 1; }
    public boolean readClass() { return armed && dial[0] == -2; }
}
