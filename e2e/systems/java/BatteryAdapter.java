import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;

/** A pack whose contactor takes time to move, on a clock that moves only when a test waits. */
public class BatteryAdapter extends BatteryContract {
    private record Timer(double due, Runnable action) {}

    private final PriorityQueue<Timer> timers = new PriorityQueue<>(Comparator.comparingDouble(Timer::due));
    private Timer timeout, debounce;
    private double now;
    private String state = "sleep";
    private String code = "none";
    private boolean ignition, linkOk, contactor;
    private int cellMv = 3700;

    public void setup(Map<String, Object> initial) {}

    public void waitSeconds(double seconds) {
        double end = now + seconds;
        while (!timers.isEmpty() && timers.peek().due() <= end) {
            now = timers.peek().due();
            timers.poll().action().run();
        }
        now = end;
    }

    private Timer after(double seconds, Runnable action) {
        Timer timer = new Timer(now + seconds, action);
        timers.add(timer);
        return timer;
    }

    private void trip(String reason) {
        code = reason;
        enter("tripped");
    }

    private void enter(String next) {
        timers.remove(timeout);
        state = next;
        after(Environment.number("LAG", 0.02), () -> contactor = next.equals("closed"));
        if (next.equals("precharge")) {
            timeout = after(Environment.hasFault("impatient") ? 1.95 : 2, () -> trip("precharge_timeout"));
        } else if (next.equals("standby")) {
            timeout = after(Environment.hasFault("sleepless") ? 3660 : 3600, () -> enter("sleep"));
        }
        react();
    }

    private void react() {
        if (!state.equals("closed") || cellMv <= 4250) {
            timers.remove(debounce);
            debounce = null;
        } else if (debounce == null) {
            debounce = after(Environment.hasFault("jumpy") ? 0.03 : 0.05, () -> trip("overvoltage"));
        }
        if (ignition && state.matches("sleep|standby")) enter("precharge");
        else if (linkOk && state.equals("precharge")) enter("closed");
        else if (!ignition && state.equals("closed")) enter("standby");
    }

    public void setIgnition(boolean value) { ignition = value; react(); }
    public void setLinkOk(boolean value) { linkOk = value; react(); }
    public void setCellMv(int value) { cellMv = value; react(); }
    public boolean readContactor() { return contactor; }
    public boolean readAsleep() { return state.equals("sleep"); }
    public String readCode() { return code; }
}
