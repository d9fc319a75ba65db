import java.util.Map;

/** A simulation, whose clock moves only when a test waits. */
public class BoilerAdapter extends BoilerContract {
    private int volts;
    private double pressure;
    private double temperature = 20;

    public void setup(Map<String, Object> initial) {}

    public void waitSeconds(double seconds) {
        boolean isWelded = Environment.hasFault("welded") && temperature > 20;
        boolean isHeating = (volts == 230 || isWelded) && !Environment.hasFault("dead");
        double change = (isHeating ? 1 : -1) * Environment.number("SPEED", 0.2) * seconds;
        temperature = Math.min(Math.max(temperature + change, 20), 100);
    }

    public void setPower(int value) { volts = value; }
    public void setPressure(double value) { pressure = value; }
    public double readTemperature() { return Environment.hasFault("unplugged") ? Double.NaN : temperature; }

    public boolean readVenting() {
        return pressure >= (Environment.hasFault("early") ? 2.5 : Environment.hasFault("late") ? 3.5 : 3);
    }
}
