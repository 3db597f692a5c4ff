def run(error):
    try:
        print("try", end=" ")
        if error:
            raise error
    except (KeyError, IndexError) as caught:
        print("lookup", repr(caught), end=" ")
    except ValueError, TypeError:
        print("unparenthesised", end=" ")
    except ():
        print("never")
    except Exception:
        print("exception", end=" ")
    except:
        print("bare", end=" ")
    else:
        print("else", end=" ")
    finally:
        print("finally")


for error in (None, KeyError, IndexError(1), TypeError, OSError, KeyboardInterrupt, SystemExit(1)):
    run(error)
